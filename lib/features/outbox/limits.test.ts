// A rule's limit, at the doors where a call is allowed first and released later.
import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually, unique } from "@/lib/testing/client";
import { outboxOf } from "@/lib/testing/outbox";

const app = await startAllstop();
const { setUp, item, reaches } = outboxOf(app);

const limitTo = (calls) => ({ limit: { calls, per_seconds: 60 } });

async function limitedOutbox(calls, delay_seconds) {
  const outbox = await setUp({ delay_seconds });
  await app.owner.delete(`/v1/rules/${outbox.rule.id}`);
  await outbox.agent.rule(`outbox.${outbox.name}`, "allow", limitTo(calls));
  return { ...outbox, queue: () => outbox.queue({ body: unique("body") }) };
}

test("actions that were allowed over time are not released in a bunch", async () => {
  const agent = await app.agent();
  await agent.rule("pay", "allow", limitTo(2));
  const ids = [];
  for (let minute = 0; minute < 3; minute++) {
    for (let n = 0; n < 2; n++) ids.push((await agent.propose({ kind: "pay" })).id);
    app.skip(61);
  }
  const read = await Promise.all(ids.map((id) => agent.get(`/v1/actions/${id}`)));
  expect(read.map(({ status, why_code }) => `${status} ${why_code}`).sort()).toEqual([
    ...Array(2).fill("approved allowed"),
    ...Array(4).fill("pending over_limit"),
  ]);
  expect((await agent.guard("pay")).code).toBe("over_limit");

  // A person's approval is not the rule's to limit.
  const { id } = read.find(({ status }) => status === "pending");
  await app.decide(id, "approve");
  expect((await agent.get(`/v1/actions/${id}`)).status).toBe("approved");
});

test("an action counts once, and the doors share the limit", async () => {
  const agent = await app.agent();
  await agent.rule("pay", "allow", limitTo(3));
  const pay = async () => (await agent.get(`/v1/actions/${(await agent.propose({ kind: "pay" })).id}`)).status;
  const early = await agent.propose({ kind: "pay" });
  app.skip(61);
  expect([await pay(), (await agent.guard("pay")).verdict, await pay(), await pay()]).toEqual([
    "approved",
    "allow",
    "approved",
    "pending",
  ]);
  expect((await agent.get(`/v1/actions/${early.id}`)).why_code).toBe("over_limit");
});

test("items that a pause froze do not all leave at the resume", async () => {
  const { agent, queue, sent } = await limitedOutbox(1, 600);
  const ids = [];
  for (let minute = 0; minute < 3; minute++) {
    ids.push(await queue());
    app.skip(61);
  }
  await app.flip("pause", { agent: agent.slug });
  app.skip(600);
  await app.flip("resume", { agent: agent.slug });
  await eventually(async () => ["sent", "waiting"].includes((await item(ids[2])).state));
  expect((await Promise.all(ids.map(item))).map(({ state }) => state)).toEqual(["sent", "waiting", "waiting"]);
  expect(sent()).toHaveLength(1);
});

test("a flow within the limit is not held for its delay, nor an item for its own retry", async () => {
  const { queue, sent, answer } = await limitedOutbox(1, 100);
  const first = await queue();
  app.skip(70);
  const second = await queue();
  app.skip(31);
  await reaches(first, "sent");

  answer((response) => response.writeHead(sent().length === 2 ? 429 : 200).end());
  app.skip(70);
  await eventually(() => sent().length === 2);
  await eventually(async () => (await item(second)).state !== "sending");
  app.skip(5);
  await reaches(second, "sent");
});
