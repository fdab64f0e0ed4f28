// What an agent had asked for when its key was revoked, or replaced.
import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { outboxOf } from "@/lib/testing/outbox";

const app = await startAllstop();
const { setUp, item, reaches, senderHasLooked } = outboxOf(app);

const revoke = ({ slug }) => app.owner.delete(`/v1/agents/${slug}/key`);
const withNewKey = async ({ slug }) => app.client((await app.owner.post(`/v1/agents/${slug}/key`)).key);

async function withOpenCalls() {
  const { agent, queue, sent } = await setUp({ delay_seconds: 60 });
  await agent.rule("note", "allow", { reversibility: "reversible" });
  const actions = [await agent.propose({ kind: "note" }), await agent.propose(), await agent.propose()];
  const { approval_id } = await agent.guard("refund");
  for (const id of [actions[1].id, approval_id]) await app.decide(id, "approve");
  async function heardBy(holder) {
    const read = await Promise.all(actions.map(({ id }) => holder.get(`/v1/actions/${id}`)));
    const { verdict } = await holder.post("/v1/guard/tool_call", { tool: "refund", arguments: {}, approval_id });
    return [...read.map(({ status }) => status), verdict];
  }
  return { agent, id: await queue(), sent, heardBy };
}

test("revoking a key refuses everything of its agent that has not run, also for the next key", async () => {
  const [leaked, other] = [await withOpenCalls(), await withOpenCalls()];
  await revoke(leaked.agent);
  const next = await withNewKey(leaked.agent);
  app.skip(61);
  await reaches(other.id, "sent");
  await senderHasLooked();
  expect([await item(leaked.id), leaked.sent()]).toMatchObject([
    { state: "discarded", detail: "sam@example.com revoked the agent's key before this ran." },
    [],
  ]);
  expect((await app.owner.get(`/v1/actions?agent=${leaked.agent.slug}&status=rejected`)).items).toHaveLength(5);
  expect(await leaked.heardBy(next)).toEqual(["rejected", "rejected", "rejected", "escalate"]);
  expect((await next.post("/v1/guard/tool_call", { tool: "note", arguments: {} })).verdict).toBe("allow");
});

test("a new key loses no work", async () => {
  const { agent, id, heardBy } = await withOpenCalls();
  expect(await heardBy(await withNewKey(agent))).toEqual(["approved", "approved", "pending", "allow"]);
  app.skip(61);
  await reaches(id, "sent");
});

test("an item that was on its way, and is turned away, is not tried again", async () => {
  const { agent, queue, sent, answer } = await setUp();
  const responses = [];
  answer((response) => responses.push(response));
  const id = await queue();
  await eventually(() => responses[0]);
  await revoke(agent);
  responses[0].writeHead(429).end();
  await reaches(id, "discarded");
  expect(sent()).toHaveLength(1);
});

test("a run's timeline takes a revocation for no hold", async () => {
  const agent = await app.agent();
  const { run_id } = await agent.post("/v1/runs/claim", { task_id: "one", instance: "one" });
  await revoke(agent);
  expect((await app.owner.get(`/v1/runs/${run_id}`)).timeline.map(({ kind }) => kind)).toEqual(["claim"]);
});
