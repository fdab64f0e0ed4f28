import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, setUpTeam } from "@/lib/testing/client";
import { complaintOf, newStore, query, started } from "@/lib/testing/processes";
import { startPostgres } from "@/scripts/postgres.mjs";

test("a standby is refused at the start, and by a node whose primary has become one", async () => {
  const cluster = await startPostgres();
  onTestFinished(cluster.remove);
  const env = await newStore(cluster.url);
  const agent = await (await setUpTeam((await started(env)).origin, "code")).agent();
  expect((await agent.get("/v1/flag")).state).toBe("running");

  const signal = join(cluster.data, "standby.signal");
  cluster.stop();
  writeFileSync(signal, "");
  cluster.start();
  try {
    expect(await query(env, 'SELECT pg_is_in_recovery() AS "isStandby"')).toEqual([{ isStandby: true }]);
    expect(await complaintOf("server", env)).toContain("leads to a standby");
    for (const path of ["/v1/flag", "/healthz"]) expect(await agent.status("GET", path)).toBe(503);
    expect(await agent.status("POST", "/v1/guard/tool_call", { tool: "read", arguments: {} })).toBe(503);
  } finally {
    rmSync(signal);
    cluster.start();
  }
  await eventually(async () => (await agent.send("GET", "/v1/flag")).body.state === "running");
});
