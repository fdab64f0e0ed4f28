import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { runtime } from "@/lib/platform/runtime";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually, unique } from "@/lib/testing/client";

const app = await startAllstop();

const stateOf = async (agent) => (await agent.get("/v1/flag")).state;

describe("holds", () => {
  test("stack, and resuming one scope leaves the others", async () => {
    const tag = unique("tag");
    const [agent, other] = [await app.agent({ tags: [tag] }), await app.agent()];
    for (const scope of [{}, { tag }, { agent: agent.slug }]) await app.flip("pause", scope);

    expect((await app.flip("resume")).still_held).toHaveLength(2);
    expect([await stateOf(agent), await stateOf(other)]).toEqual(["paused", "running"]);
    await app.flip("resume", { agent: agent.slug });
    expect(await stateOf(agent)).toBe("paused");
    expect((await app.flip("resume", { tag })).still_held).toEqual([]);
    expect(await stateOf(agent)).toBe("running");
  });

  test("a pause never softens a stop, and a stop replaces a pause", async () => {
    const agent = await app.agent();
    const paused = await app.flip("pause");
    expect(await app.flip("pause")).toEqual(paused);
    const stopped = await app.flip("stop", { reason: "Wrong prices" });
    expect(stopped.hold_id).not.toBe(paused.hold_id);
    expect(await app.flip("pause")).toEqual(stopped);
    await app.flip("pause", { agent: agent.slug });
    expect(await agent.get("/v1/flag")).toMatchObject({ enabled: false, state: "stopped", reason: "Wrong prices" });
  });

  test("a stale resume changes nothing", async () => {
    const agent = await app.agent();
    const { hold_id } = await app.flip("pause");
    await app.flip("stop");
    const answer = await app.owner.send("POST", "/v1/switch/resume", { reason: "Fine", hold_id });
    expect([answer.status, answer.body.message]).toEqual([
      409,
      expect.stringContaining("sam@example.com stopped everything"),
    ]);
    expect(await stateOf(agent)).toBe("stopped");
  });

  test.each([
    ["a misspelt field", { reason: "Fine", agnet: "x" }],
    ["a blank agent", { reason: "Fine", agent: "" }],
    ["a null agent", { reason: "Fine", agent: null }],
    ["no reason", {}],
    ["a blank reason", { reason: "  " }],
  ])("a resume with %s resumes nothing", async (_, body) => {
    await app.flip("pause");
    expect(await app.owner.status("POST", "/v1/switch/resume", body)).toBe(400);
    expect((await app.owner.get("/v1/switch")).state).toBe("paused");
  });

  test("an unknown agent or tag is 404, and names are taken as people type them", async () => {
    const agent = await app.agent({ slug: " Price Bot " });
    for (const scope of [{ agent: "nobody" }, { tag: "nothing" }]) {
      expect(await app.owner.status("POST", "/v1/switch/pause", scope)).toBe(404);
    }
    await app.flip("pause", { agent: "PRICE bot " });
    expect([agent.slug, await stateOf(agent)]).toEqual(["price-bot", "paused"]);
  });

  test("resume can keep agents paused, with no moment in between", async () => {
    const [kept, freed] = [await app.agent(), await app.agent()];
    await app.flip("pause");
    const { version } = await kept.get("/v1/flag");
    const waiting = kept.get(`/v1/flag?since=${version}&wait=20`);
    expect(await app.owner.status("POST", "/v1/switch/resume", { reason: "Fine", keep_paused: ["nobody"] })).toBe(404);
    await app.flip("resume", { keep_paused: [kept.slug] });
    expect([(await waiting).state, await stateOf(freed)]).toEqual(["paused", "running"]);
  });

  test("an agent tagged into a held tag loses its approvals, and one added later is covered", async () => {
    const tag = unique("tag");
    await app.agent({ tags: [tag] });
    const agent = await app.agent();
    const { id } = await agent.propose();
    await app.decide(id, "approve");
    await app.flip("pause", { tag });
    await app.owner.put(`/v1/agents/${agent.slug}/tags`, { tags: [tag] });
    expect(await stateOf(await app.agent({ tags: [tag] }))).toBe("paused");
    await app.owner.put(`/v1/agents/${agent.slug}/tags`, { tags: [] });
    expect([await stateOf(agent), (await agent.get(`/v1/actions/${id}`)).status]).toEqual(["running", "pending"]);
  });

  test("a pause needs no reason, and can be given one afterwards", async () => {
    const agent = await app.agent();
    const { hold_id } = await app.owner.post("/v1/switch/pause");
    await app.owner.put(`/v1/holds/${hold_id}/reason`, { reason: "Odd prices" });
    expect((await agent.get("/v1/flag")).reason).toBe("Odd prices");
  });

  test.each([
    ["a long reason", "x".repeat(5000), `${"x".repeat(1999)}…`],
    ["a reason that cannot be stored", "Odd\0 prices \ud800", "Odd prices \ufffd"],
    ["a reason that is no text", { alert: 7 }, '{"alert":7}'],
  ])("%s does not keep a pause from holding", async (_, given, reason) => {
    const agent = await app.agent();
    await app.flip("pause", { reason: given });
    expect(await agent.get("/v1/flag")).toMatchObject({ state: "paused", reason });
  });

  test("a monitor may post whatever it likes to the pause address", async () => {
    const monitor = app.client((await app.owner.post("/v1/pause-tokens", { name: "Monitor" })).token);
    await monitor.post("/admin/agents/pause", "agent=<not json>");
    expect((await app.owner.get("/v1/switch")).state).toBe("paused");
  });
});

describe("the flag", () => {
  test("a long poll wakes for its own agent's hold only", async () => {
    const [agent, other] = [await app.agent(), await app.agent()];
    const { version } = await agent.get("/v1/flag");
    const waiting = agent.get(`/v1/flag?since=${version}&wait=20`);
    await app.flip("pause", { agent: other.slug });
    await sleep(50);
    await app.flip("stop", { agent: agent.slug });
    expect((await waiting).state).toBe("stopped");
  });

  test("a hold that came and went changes the version", async () => {
    const agent = await app.agent();
    const { version } = await agent.get("/v1/flag");
    expect((await agent.get(`/v1/flag?since=${version}&wait=0.05`)).version).toBe(version);
    await app.flip("pause");
    await app.flip("resume");
    expect((await agent.get("/v1/flag")).version).not.toBe(version);
  });

  test("a revoked key ends its long poll, and a rotated one stops working", async () => {
    const agent = await app.agent();
    const { version } = await agent.get("/v1/flag");
    const waiting = agent.status("GET", `/v1/flag?since=${version}&wait=20`);
    const { key } = await app.owner.post(`/v1/agents/${agent.slug}/key`);
    expect([await waiting, await app.client(key).status("GET", "/v1/flag")]).toEqual([401, 200]);
    await app.owner.delete(`/v1/agents/${agent.slug}/key`);
    expect(await app.client(key).status("GET", "/v1/flag")).toBe(401);
  });
});

test("a pause that cannot be written still holds, says so, and is written later", async () => {
  const agent = await app.agent();
  const { id } = await agent.propose();
  await app.decide(id, "approve");

  const broken = vi.spyOn(runtime().database.writer, "$transaction").mockRejectedValue(new Error("disk full"));
  const answer = await app.owner.send("POST", "/v1/switch/pause");
  expect([answer.status, answer.body.code]).toEqual([503, "pause_not_saved"]);
  expect([await stateOf(agent), (await agent.get(`/v1/actions/${id}`)).status]).toEqual(["paused", "pending"]);
  expect(await app.owner.status("POST", "/v1/switch/resume", { reason: "Fine" })).toBe(503);
  expect((await app.owner.get("/v1/switch")).holds.filter((hold) => !hold.saved)).toHaveLength(1);

  broken.mockRestore();
  await eventually(async () => (await app.owner.get("/v1/switch")).holds.every((hold) => hold.saved));
  expect(await stateOf(agent)).toBe("paused");
  await app.flip("resume");
  expect([await stateOf(agent), (await agent.get(`/v1/actions/${id}`)).status]).toEqual(["running", "pending"]);
});
