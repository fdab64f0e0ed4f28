import { readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { client, eventually, OWNER, setUpTeam } from "@/lib/testing/client";
import { listenOnLoopback } from "@/lib/testing/outside";
import { complaintOf, newStore, outputOf, started } from "@/lib/testing/processes";

const complaintAbout = (env) => complaintOf("server", env);

test("what was acknowledged survives a crash: the pause, its roster, a spent approval and the log", async () => {
  const server = await started(await newStore());
  const app = await setUpTeam(server.origin, "code");
  const agent = await app.agent();
  const [spent, unspent] = [await agent.propose(), await agent.propose()];
  for (const { id } of [spent, unspent]) await app.decide(id, "approve");
  await agent.get(`/v1/actions/${spent.id}`);
  await agent.get("/v1/flag?instance=lost");
  await app.flip("pause");
  const { version } = await agent.get("/v1/flag?instance=new");

  await server.stop("SIGKILL");
  await server.start();
  expect(await agent.get("/v1/flag?instance=new")).toMatchObject({ state: "paused", version });
  expect(await app.owner.get("/v1/roll-call")).toMatchObject({ confirmed: 1, total: 2 });
  await app.flip("resume");
  expect(await agent.status("GET", `/v1/actions/${spent.id}`)).toBe(409);
  expect((await agent.get(`/v1/actions/${unspent.id}`)).status).toBe("pending");
  expect((await app.owner.get("/v1/audit/verify")).ok).toBe(true);
});

test("a first start makes private files and prints a set-up link, and the shell can reset a password", async () => {
  const env = await newStore("");
  const server = await started({ ...env, ALLSTOP_SETUP_CODE: "" });
  const [, code] = await eventually(() => server.output().match(/\/setup\?code=(\w{32})/), 60);
  expect(await client(server.origin).status("POST", "/v1/setup", { ...OWNER, code: "guess" })).toBe(403);
  await setUpTeam(server.origin, code);
  for (const name of readdirSync(env.ALLSTOP_DATA_DIR).filter((name) => name !== "server.lock")) {
    expect([name, statSync(join(env.ALLSTOP_DATA_DIR, name)).mode & 0o077]).toEqual([name, 0]);
  }

  const [, reset] = (await outputOf("reset-password", env, "Sam@Example.com")).match(/code=(\S+)/);
  await client(server.origin).post("/v1/password/reset", { code: reset, password: "a new long password" });
  expect(await complaintAbout(env)).toContain("Another Allstop is using");
  await server.stop();
  expect(await complaintAbout({ ...env, ALLSTOP_SECRET: "x".repeat(32) })).toContain("made with another secret");
});

test("a taken port, a bad setting and an unwritable folder each get one clear line", async () => {
  const env = await newStore();
  const squatter = createServer();
  const { port } = await listenOnLoopback(squatter);
  onTestFinished(() => void squatter.close());
  const file = join(env.ALLSTOP_DATA_DIR, "file");
  writeFileSync(file, "");

  expect(await complaintAbout({ ...env, PORT: `${port}` })).toContain("the port is taken");
  expect(await complaintAbout({ ...env, PORT: "eighty" })).toContain("PORT: must be a whole number");
  expect(await complaintAbout({ ...env, ALLSTOP_DATA_DIR: "~/allstop" })).toContain("only a shell expands ~");
  expect(await complaintAbout({ ...env, DATABASE_URL: "postgres://me:a#b@127.0.0.1/db" })).toContain("# as %23");
  expect(await complaintAbout({ ...env, ALLSTOP_URL: "allstop.example.com" })).toContain(
    "ALLSTOP_URL: must be an http",
  );
  expect(await complaintAbout({ DATABASE_URL: "", ALLSTOP_DATA_DIR: join(file, "data") })).toContain("Cannot write to");
});
