import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { outboxOf } from "@/lib/testing/outbox";
import { freePort } from "@/lib/testing/outside";

const app = await startAllstop();
const { setUp, item, reaches, senderHasLooked } = outboxOf(app);
const missed = (id) => eventually(async () => (await item(id)).send_at && (await item(id)).detail);

describe("retries", () => {
  test.each([429, 503])("%i with Retry-After is tried again, no sooner and not under a pause", async (status) => {
    const { agent, queue, sent, answer } = await setUp();
    answer((response) => (sent().length === 1 ? response.writeHead(status, { "retry-after": "300" }) : response).end());
    const id = await queue();
    await missed(id);
    const next = await queue({ body: 2 });
    app.skip(200);
    await senderHasLooked();
    await app.flip("pause", { agent: agent.slug });
    app.skip(200);
    await senderHasLooked();
    expect(sent()).toHaveLength(1);
    await app.flip("resume", { agent: agent.slug });
    await reaches(next, "sent");
    expect(sent().map(({ headers }) => headers["idempotency-key"])).toEqual([id, id, next]);
  });

  test("a stop that comes and goes during an attempt ends the retries", async () => {
    const { queue, answer } = await setUp();
    const attempt = new Promise((resolve) => answer(resolve));
    const id = await queue();
    const response = await attempt;
    await app.flip("stop");
    await app.flip("resume");
    response.writeHead(429).end();
    expect((await reaches(id, "discarded")).detail).toContain("Stopped");
  });

  test("a destination that is down gets the item once it is back", async () => {
    const port = await freePort();
    const { queue } = await setUp({ url: `http://localhost:${port}/` });
    const id = await queue();
    expect(await missed(id)).toContain("ECONNREFUSED");
    let arrivals = 0;
    const server = createServer((_, response) => response.end(`${++arrivals}`)).listen(port, "127.0.0.1");
    app.skip(120);
    await reaches(id, "sent").finally(() => server.close());
    expect(arrivals).toBe(1);
  });

  test("a failed handshake sent nothing, and in the end a person is asked", async () => {
    const { queue } = await setUp({ url: app.outside.origin.replace("http:", "https:") });
    const id = await queue();
    expect(await missed(id)).toContain("Could not connect");
    app.skip(1801);
    await reaches(id, "waiting");
  });

  test.each([
    [302, "failed"],
    [400, "failed"],
    [500, "failed"],
    [502, "unknown"],
    [503, "unknown"],
    [504, "unknown"],
  ])("%i is %s, and is not tried again", async (status, state) => {
    const { name, queue, sent, answer } = await setUp();
    answer((response) => response.writeHead(status, { location: `/${name}/elsewhere` }).end());
    await reaches(await queue(), state);
    app.skip(600);
    await senderHasLooked();
    expect(sent()).toHaveLength(1);
  });

  test("a send with no answer is unknown, people are told, and only a person repeats it", async () => {
    const phone = app.outside.phone();
    await app.owner.post("/v1/push/subscriptions", phone.subscription);
    const { agent, name, queue, sent, answer } = await setUp();
    answer((response) => (sent().length === 1 ? response.destroy() : response.end()));
    const id = await queue();
    const { revision } = await reaches(id, "unknown");
    // "execute_failed" would invite the agent to try again.
    expect(await agent.get(`/v1/actions/${id}`)).toMatchObject({ status: "pending", why_code: "outcome_unknown" });
    await eventually(() => phone.pushes().some(({ text }) => text.includes(`Did it reach ${name}?`)));

    const again = () => app.owner.status("POST", `/v1/outbox/${id}/send-again`, { revision });
    await app.flip("pause");
    expect(await again()).toBe(409);
    await app.flip("resume");
    expect((await Promise.all([again(), again()])).sort()).toEqual([200, 409]);
    await reaches(id, "sent");
    expect(sent().map(({ headers }) => headers["idempotency-key"])).toEqual([id, id]);
  });

  /** An item that may have arrived, and whose next send would have to wait. */
  async function inDoubt(request) {
    const outbox = await setUp();
    outbox.answer((response) => response.destroy());
    const id = await outbox.queue(request);
    await reaches(id, "unknown");
    await app.owner.patch(`/v1/destinations/${outbox.name}`, { delay_seconds: 600 });
    return { ...outbox, id };
  }

  test("a stop that has been lifted is nothing to an item that is sent again afterwards", async () => {
    const { id } = await inDoubt();
    await app.flip("stop");
    await app.flip("resume");
    expect((await app.owner.post(`/v1/outbox/${id}/send-again`)).state).toBe("queued");
  });

  test("a stop does not free the key of an item that may have arrived", async () => {
    const request = { idempotency_key: "once" };
    const { id, queue } = await inDoubt(request);
    await app.owner.post(`/v1/outbox/${id}/send-again`);
    await app.flip("stop");
    await app.flip("resume");
    expect(await queue(request)).toBe(id);
  });

  test.each([
    [true, "executed"],
    [false, "execute_failed"],
  ])("a person who has checked says arrived: %s", async (arrived, status) => {
    const { agent, queue, answer } = await setUp();
    answer((response) => response.destroy());
    const id = await queue();
    await reaches(id, "unknown");
    await app.owner.post(`/v1/outbox/${id}/settle`, { arrived });
    expect((await agent.get(`/v1/actions/${id}`)).status).toBe(status);
  });
});
