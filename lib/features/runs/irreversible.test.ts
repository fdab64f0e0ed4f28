import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";

const app = await startAllstop();

async function payer() {
  const agent = await app.agent();
  await agent.rule("pay", "allow", { reversibility: "irreversible", limit: { calls: 100, per_seconds: 60 } });
  await agent.rule("draft", "allow", { reversibility: "reversible" });
  const inside = async () => (await app.owner.get(`/v1/roll-call/irreversible?agent=${agent.slug}`)).items;
  return { ...agent, inside };
}

test("an instance is inside an irreversible call from its release to its result", async () => {
  const [agent, other] = [await payer(), await payer()];
  await agent.get("/v1/flag?instance=a&activity=working");
  await agent.guard("draft");
  await agent.guard("unknown");
  const { action_id } = await agent.guard("pay");
  expect(await agent.inside()).toMatchObject([{ action_id, instance: "a", tool: "pay", classified: true }]);
  expect(await other.inside()).toEqual([]);
  await agent.post(`/v1/actions/${action_id}/result`, { status: "executed" });
  expect(await agent.inside()).toEqual([]);
});

test("a tool that no rule classifies counts, until its instance is idle again", async () => {
  const agent = await payer();
  await agent.get("/v1/flag");
  await app.decide((await agent.guard("unknown")).action_id, "approve");
  await agent.guard("unknown");
  expect(await agent.inside()).toMatchObject([{ tool: "unknown", classified: false }]);
  app.skip(1);
  await agent.get("/v1/flag");
  expect(await agent.inside()).toEqual([]);
});

test("among several instances its run tells which, and its next checkpoint that it is over", async () => {
  const agent = await payer();
  await agent.get("/v1/flag?instance=a&activity=working");
  const { run_id } = await agent.post("/v1/runs/claim", { task_id: "payroll", instance: "b" });
  await agent.guard("pay", { to: "ann" });
  app.skip(1);
  await agent.guard("pay", { to: "bob" }, { run_id });
  expect((await agent.inside()).map(({ instance }) => instance)).toEqual(["b", undefined]);
  app.skip(1);
  await agent.post(`/v1/runs/${run_id}/checkpoint`, { step: "bob" });
  expect(await agent.inside()).toHaveLength(1);
});
