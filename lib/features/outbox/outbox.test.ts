import { describe, expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { outboxOf, SECRET } from "@/lib/testing/outbox";

const app = await startAllstop();
const { setUp, item, reaches, senderHasLooked } = outboxOf(app);
const bystander = await setUp();

describe("sending", () => {
  test("the server adds the credential, and the answer becomes the result", async () => {
    const { agent, name, queue, sent } = await setUp();
    app.outside.answer(`/${name}/contacts/7?notify=no`, (response) => response.end('{"id":12345678901234567890}'));
    const id = await queue({ method: " Patch ", path: "contacts/7?notify=no", body: { name: "Zoë" } });
    const action = await agent.get(`/v1/actions/${id}?wait=10`);
    expect(action).toMatchObject({
      status: "executed",
      result_payload: { status: 200, body: { id: "12345678901234567890" } },
    });
    expect(sent()).toMatchObject([
      {
        method: "PATCH",
        headers: { authorization: `Bearer ${SECRET}`, "idempotency-key": id, "content-type": "application/json" },
      },
    ]);
    expect(JSON.parse(sent()[0].body)).toEqual({ name: "Zoë" });
  });

  test("a DELETE may have a body, and a GET has none", async () => {
    const { queue, sent } = await setUp();
    await queue({ method: "DELETE" });
    await reaches(await queue({ method: "GET", body: undefined }), "sent");
    expect(sent().map(({ method, body }) => `${method} ${body}`)).toEqual(['DELETE {"n":1}', "GET "]);
  });

  test("items go in order, and a slow destination delays no other", async () => {
    const { queue, sent, answer } = await setUp();
    const held = [];
    answer((response) => (held.length === 0 ? held.push(response) : response.end()));
    const ids = [];
    for (let n = 0; n < 6; n++) ids.push(await queue({ body: n }));
    await senderHasLooked();
    expect(sent()).toHaveLength(1);
    held[0].end();
    await reaches(ids.at(-1), "sent");
    expect(sent().map(({ body }) => Number(body))).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test("the card shows what is sent, edits included, and the agent never learns the address", async () => {
    const { agent, name, url, queue, sent } = await setUp({ access: "ask" });
    await agent.rule(`outbox.${name}`, "deny", { when: [{ argument: "body.amount", op: "gt", value: 1000 }] });
    const id = await queue({ path: "/refunds", body: { amount: 500 } });
    expect(await app.owner.get(`/v1/actions/${id}`)).toMatchObject({
      target_url: `${url}/refunds`,
      payload: { method: "POST", path: "/refunds", body: { amount: 500 } },
    });
    for (const edited of [
      { "payload.body.amount": 5000 },
      { "payload.path": "/../admin" },
      { "payload.method": "DELETE" },
    ]) {
      expect(await app.owner.status("POST", `/v1/actions/${id}/decision`, { decision: "approve", edited })).toBe(422);
    }
    await app.decide(id, "approve", { edited: { "payload.body.amount": 50 } });
    await reaches(id, "sent");
    expect(sent().map((request) => [request.url, `${request.body}`])).toEqual([[`/${name}/refunds`, '{"amount":50}']]);
    for (const path of [`/v1/actions/${id}`, "/v1/actions", "/v1/outbox", "/v1/destinations"]) {
      expect((await agent.send("GET", path)).text).not.toContain(app.outside.origin);
    }
  });

  test("an agent can neither release its item nor report on it, and sees no other agent's", async () => {
    const { agent, queue } = await setUp({ delay_seconds: 600 });
    const id = await queue();
    expect((await agent.get(`/v1/actions/${id}`)).status).toBe("pending");
    expect(await agent.status("POST", `/v1/actions/${id}/result`, { status: "executed" })).toBe(409);
    expect((await item(id)).state).toBe("queued");
    expect(await bystander.agent.status("GET", `/v1/outbox/${id}`)).toBe(404);
    expect((await bystander.agent.get(`/v1/outbox?agent=${agent.slug}`)).items).toEqual([]);
  });

  test("a key that is used again names the same item, also once it is sent", async () => {
    const { agent, name, queue, sent } = await setUp();
    const id = await queue({ idempotency_key: "sdk-1" });
    await reaches(id, "sent");
    const again = (body) => agent.send("POST", "/v1/outbox", { destination: name, body, idempotency_key: "sdk-1" });
    expect(await again({ n: 1 })).toMatchObject({ status: 200, body: { id, status: "executed" } });
    expect(await again({ n: 2 })).toMatchObject({ status: 409, body: { code: "key_reused" } });
    expect(sent()).toHaveLength(1);
  });

  test.each([
    [{ destination: "nowhere" }, 404, "nowhere"],
    [{ body: undefined }, 400, "body: is required"],
    [{ method: "TRACE" }, 400, "method"],
    [{ method: "GET" }, 400, "cannot go with GET"],
    [{ path: "/a/%2e%2e/%2E%2E/admin" }, 400, "stay under"],
  ])("%j is refused", async (fields, status, words) => {
    const answer = await bystander.agent.send("POST", "/v1/outbox", {
      destination: bystander.name,
      body: {},
      ...fields,
    });
    expect([answer.status, answer.body.message]).toEqual([status, expect.stringContaining(words)]);
  });
});

describe("the delay", () => {
  test("an item waits it out, and until then a person can cancel", async () => {
    const { agent, queue, sent } = await setUp({ delay_seconds: 300 });
    const [kept, cancelled] = [await queue(), await queue({ body: 2 })];
    await senderHasLooked();
    expect(sent()).toEqual([]);
    await app.owner.post(`/v1/outbox/${cancelled}/cancel`, { reason: "Wrong customer" });
    app.skip(301);
    await reaches(kept, "sent");
    expect(sent()).toHaveLength(1);
    expect(await agent.get(`/v1/actions/${cancelled}`)).toMatchObject({
      status: "rejected",
      decision: { reason: "Wrong customer" },
    });
    expect((await app.owner.send("POST", `/v1/outbox/${kept}/cancel`)).body.message).toBe("This item has been sent.");
  });

  test("an agent with 1,000 items queued is told to slow down", async () => {
    const { agent, name, queue } = await setUp({ delay_seconds: 900 });
    for (let round = 0; round < 10; round++) {
      await Promise.all(Array.from({ length: 100 }, (_, n) => queue({ body: [round, n] })));
    }
    const { status, body } = await agent.send("POST", "/v1/outbox", { destination: name, body: 1 });
    expect([status, body.code]).toEqual([429, "too_many_queued"]);
    await app.flip("stop", { agent: agent.slug });
  });

  test("the rules are asked again when it ends", async () => {
    const { agent, name, rule, queue, sent } = await setUp({ delay_seconds: 60 });
    const [denied, orphaned] = [await queue({ path: "/%61dmin" }), await queue()];
    await agent.rule(`outbox.${name}`, "deny", { when: [{ argument: "path", op: "eq", value: "/admin" }] });
    await app.owner.delete(`/v1/rules/${rule.id}`);
    app.skip(61);
    await reaches(denied, "discarded");
    await reaches(orphaned, "waiting");
    expect(sent()).toEqual([]);
  });
});

describe("holds", () => {
  test.each(["allow", "ask"])("a pause freezes what is queued (%s), and a resume sends it once", async (access) => {
    const { agent, queue, sent } = await setUp({ access, delay_seconds: 60 });
    const id = await queue();
    if (access === "ask") await app.decide(id, "approve");
    await app.flip("pause", { agent: agent.slug });
    app.skip(120);
    await senderHasLooked();
    expect([(await item(id)).state, sent()]).toEqual(["frozen", []]);
    expect((await item(await queue({ body: 2 }))).state).toBe("discarded");
    expect((await app.owner.get("/v1/outbox/count")).frozen).toEqual({ [agent.slug]: 1 });
    await app.flip("resume", { agent: agent.slug });
    await reaches(id, "sent");
    expect(sent()).toHaveLength(1);
  });

  test("a stop discards it, however soon it is lifted", async () => {
    const { queue, sent } = await setUp({ delay_seconds: 60 });
    const id = await queue();
    await app.flip("stop");
    await app.flip("resume");
    app.skip(61);
    await senderHasLooked();
    expect([await item(id), sent()]).toMatchObject([
      { state: "discarded", detail: expect.stringContaining("Stopped") },
      [],
    ]);
  });

  test("only what is frozen, of the agents that are named, is discarded", async () => {
    const all = [
      await setUp({ delay_seconds: 900 }),
      await setUp({ delay_seconds: 900 }),
      await setUp({ delay_seconds: 900 }),
    ];
    const ids = await Promise.all(all.map(({ queue }) => queue()));
    const [a, b, c] = all.map(({ agent }) => agent.slug);
    for (const agent of [a, b]) await app.flip("pause", { agent });
    expect(await app.owner.post("/v1/outbox/discard-frozen", { hold_id: "hold_lifted" })).toEqual({ discarded: 0 });
    expect(await app.owner.post("/v1/outbox/discard-frozen", { agents: [a, c] })).toEqual({ discarded: 1 });
    expect((await Promise.all(ids.map(item))).map(({ state }) => state)).toEqual(["discarded", "frozen", "queued"]);
  });

  test.each(["allow", "ask"])("after a long pause an old approval (%s) is asked for again", async (access) => {
    const { agent, queue, sent } = await setUp({ access, delay_seconds: 60 });
    const id = await queue({ expires_in: 600 });
    if (access === "ask") await app.decide(id, "approve", { edited: { "payload.body.n": 2 } });
    await app.flip("pause", { agent: agent.slug });
    app.skip(1801);
    await app.flip("resume", { agent: agent.slug });
    await senderHasLooked();
    expect([await item(id), sent()]).toMatchObject([
      { state: "waiting", detail: expect.stringContaining("30 minutes") },
      [],
    ]);
    expect((await app.owner.get("/v1/outbox/count")).lapsed[agent.slug]).toBe(1);
    await app.decide(id, "approve");
    app.skip(61);
    await reaches(id, "sent");
    expect(sent().map(({ body }) => JSON.parse(body).n)).toEqual([access === "ask" ? 2 : 1]);
  });
});

test("a wait for an item ends when its agent's key is revoked", async () => {
  const { agent, queue } = await setUp({ access: "ask" });
  const id = await queue();
  const waiting = agent.status("GET", `/v1/outbox/${id}?wait=10`);
  await agent.get(`/v1/outbox/${id}`);
  await app.owner.delete(`/v1/agents/${agent.slug}/key`);
  expect(await waiting).toBe(401);
});
