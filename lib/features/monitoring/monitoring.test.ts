import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runtime } from "@/lib/platform/runtime";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually, unique } from "@/lib/testing/client";

const app = await startAllstop();
const { owner, outside } = app;

describe("the heartbeat", () => {
  const PATH = "/v1/monitoring/heartbeat";
  const last = async () => (await owner.get("/v1/monitoring")).heartbeat.last;

  async function monitor(path = `/${unique("secret")}?status=up`) {
    await owner.put(PATH, { url: ` ${outside.origin}${path}\n`, every_seconds: 3600 });
    onTestFinished(() => owner.delete(PATH));
    await eventually(last);
    return { path, pings: () => outside.sentTo(path).length };
  }

  test("is sent at once and then each period, and its address is never shown", async () => {
    const { path, pings } = await monitor();
    expect([outside.sentTo(path).map(({ method }) => method), (await last()).accepted]).toEqual([["GET"], true]);
    app.skip(3600);
    await eventually(() => pings() === 2);
    for (const page of ["/v1/monitoring", "/v1/audit"]) {
      const { text } = await owner.send("GET", page);
      expect([text.includes(outside.origin), text.includes("secret-")]).toEqual([true, false]);
    }
  });

  test("stops while nothing can be written, and comes back", async () => {
    const { pings } = await monitor();
    const broken = vi.fn().mockRejectedValue(new Error("The disk is full"));
    const { database } = runtime();
    const { writer } = database;
    database.writer = { $transaction: broken };
    try {
      app.skip(3600);
      await eventually(() => broken.mock.calls.length >= 3);
      expect(pings()).toBe(1);
    } finally {
      database.writer = writer;
    }
    await eventually(() => pings() === 2);
  });

  test("goes on under a hold, and says when the monitor refuses it", async () => {
    await app.flip("pause");
    outside.answer("/gone", (response) => response.writeHead(404).end());
    await monitor("/gone");
    expect(await last()).toMatchObject({ accepted: false, detail: "HTTP 404" });
  });

  test.each([{ url: "hc-ping.example/abc" }, { every_seconds: 1 }])("refuses %j", async (change) => {
    const { body } = await owner.send("PUT", PATH, { url: outside.origin, ...change });
    expect(body.issues.map(({ path }) => path)).toEqual(Object.keys(change));
  });
});

describe("/metrics", () => {
  const PATH = "/v1/monitoring/metrics-token";
  const statusWith = (token?) => app.client(token).status("GET", "/metrics");

  test("opens for its own token only, which opens nothing else", async () => {
    expect(await statusWith()).toBe(401);
    const [old, { token }] = [await owner.post(PATH), await owner.post(PATH)];
    const { token: pauseToken } = await owner.post("/v1/pause-tokens", { name: "Bookmark" });
    for (const other of [undefined, old.token, owner.token, pauseToken, (await app.agent()).token]) {
      expect(await statusWith(other)).toBe(401);
    }
    expect([await statusWith(token), await app.client(token).status("GET", "/v1/switch")]).toEqual([200, 401]);
    await owner.delete(PATH);
    expect(await statusWith(token)).toBe(401);
  });

  test("tells of holds, silent instances, waiting calls and runs", async () => {
    const agent = await app.agent();
    await agent.propose();
    await agent.post("/v1/runs/claim", { task_id: "import", instance: "a" });
    await app.flip("pause", { agent: agent.slug });

    const { text, headers } = await app.client((await owner.post(PATH)).token).send("GET", "/metrics");
    expect(headers.get("content-type")).toContain("text/plain; version=0.0.4");
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        'allstop_agents{state="paused"} 1',
        'allstop_holds{kind="pause"} 1',
        'allstop_holds{kind="stop"} 0',
        'allstop_instances{status="silent"} 1',
        "allstop_waiting_calls 1",
        'allstop_runs{status="running"} 1',
        'allstop_open_findings{priority="P1"} 0',
        "allstop_last_drill_timestamp_seconds 0",
      ]),
    );
  });
});
