// Where dropping a field would make a request do something else than was meant, an unknown one is refused.
import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { outboxOf } from "@/lib/testing/outbox";

const app = await startAllstop();
const { owner } = app;
const { agent, name: destination } = await outboxOf(app).setUp();
const { id } = await agent.propose({ payload: { amount: 500 }, editable: ["payload"] });
const { run_id } = await agent.post("/v1/runs/claim", { task_id: "a", instance: "one" });
const edit = { "payload.amount": 50 };

test.each([
  ["agnet", "stop everything", owner, "/v1/switch/stop", { agnet: agent.slug, reason: "Wrong prices" }],
  ["edits", "approve the original", owner, `/v1/actions/${id}/decision`, { decision: "approve", edits: edit }],
  [
    "edited",
    "approve the original",
    owner,
    "/v1/actions/bulk-decision",
    { ids: [id], verdict: "approve", edited: edit },
  ],
  ["tag", "escape that tag's pause", owner, "/v1/agents", { slug: "new", tag: "billing" }],
  [
    "query",
    "delete every record",
    agent,
    "/v1/outbox",
    { destination, method: "DELETE", path: "notes", query: "id=7" },
  ],
  ["args", "hide the arguments", agent, "/v1/guard/tool_call", { tool: "refund", args: { amount: 500 } }],
  ["sessionId", "skip the conversation", agent, "/v1/guard/tool_call", { tool: "mail", arguments: {}, sessionId: "s" }],
  [
    "taintSource",
    "trust a page",
    agent,
    "/v1/guard/input",
    { content: "a", session_id: "s", taintSource: "retrieved" },
  ],
  ["amount", "count one", agent, "/v1/values/spent/increment", { amount: 500 }],
  ["taskId", "claim another task", agent, "/v1/runs/claim", { taskId: "b", instance: "one" }],
  ["state", "lose the progress", agent, `/v1/runs/${run_id}/checkpoint`, { step: "half", state: { done: 4 } }],
])("%s is named, since without it the request would %s", async (field, _, caller, path, request) => {
  const { status, body } = await caller.send("POST", path, request);
  expect([status, body.message]).toEqual([400, expect.stringContaining(`"${field}"`)]);
});

test("the guard takes a call with no arguments, and other fields beside a call's arguments", async () => {
  expect((await agent.post("/v1/guard/tool_call", { tool: "ping" })).verdict).toBe("escalate");
  expect((await agent.guard("ping", {}, { metadata: { trace: 7 } })).verdict).toBe("escalate");
});
