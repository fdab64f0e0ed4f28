import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { unique } from "@/lib/testing/client";
import { DeniedError, PausedError } from "../src/index";
import { connect } from "./connect";
import { loseOnce, startRelay } from "./relay";

const app = await startAllstop();

async function world(options?, fields?) {
  const destination = unique("mail");
  await app.owner.post("/v1/destinations", {
    name: destination,
    url: `${app.outside.origin}/${destination}`,
    ...fields,
  });
  app.outside.answer(`/${destination}`, (response) => response.writeHead(200).end('{"id":7}'));
  const sent = () => app.outside.sentTo(`/${destination}`).map(({ body }) => JSON.parse(body));
  const connected = await connect(app, options);
  const { outbox } = connected.allstop;
  return { ...connected, outbox, sent, tool: `outbox.${destination}`, item: { destination, body: { to: "dana" } } };
}

test("an item outlives its client, is sent as edited, and gives the destination's answer", async () => {
  const { allstop, another, outbox, item, sent } = await world();
  const { id, url } = await outbox.queue(item);
  expect(url).toBe(`${app.origin}/approvals/${id}`);
  await allstop.close();
  await app.decide(id, "approve", { edited: { "payload.body.to": "sam" } });
  expect(await another().outbox.outcome(id)).toMatchObject({
    state: "sent",
    response: { status: 200, body: { id: 7 } },
  });
  expect(sent()).toEqual([{ to: "sam" }]);
  await expect(another().outbox.withdraw(id)).rejects.toMatchObject({ code: "already_released" });
});

test("an item whose answer is lost is sent once", async () => {
  const relay = await startRelay(app.origin);
  const { outbox, item, sent, allow, tool, calls } = await world({ url: relay.url });
  await allow(tool);
  loseOnce(relay, /^POST \/v1\/outbox/);
  await outbox.outcome((await outbox.queue(item)).id);
  expect([sent().length, (await calls()).length]).toEqual([1, 1]);
});

test("a pause refuses new items, and the wait for a frozen one goes on without counting as work", async () => {
  const { outbox, item, sent, allow, tool, flip, rollSays } = await world({}, { delay_seconds: 600 });
  await allow(tool);
  const outcome = outbox.outcome((await outbox.queue(item)).id);
  await flip("pause");
  await expect(outbox.queue(item)).rejects.toBeInstanceOf(PausedError);
  await rollSays("confirmed");
  await flip("resume");
  app.skip(601);
  expect((await outcome).state).toBe("sent");
  expect(sent()).toHaveLength(1);
});

test("what is withdrawn, denied or against a rule is never sent", async () => {
  const { outbox, item, sent, agent, tool } = await world();
  const [withdrawn, denied] = [await outbox.queue(item), await outbox.queue(item)];
  await outbox.withdraw(withdrawn.id);
  await app.decide(denied.id, "reject", { reason: "Too soon" });
  expect((await outbox.outcome(withdrawn.id)).state).toBe("discarded");
  expect(await outbox.outcome(denied.id)).toEqual({ state: "discarded", detail: expect.stringContaining("Too soon") });
  await agent.rule(tool, "deny");
  await expect(outbox.queue(item)).rejects.toBeInstanceOf(DeniedError);
  expect(sent()).toEqual([]);
});
