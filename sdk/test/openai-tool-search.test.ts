// Tools that a client-side tool search loads never pass through the agent's own list.
import { Agent, attachClientToolSearchExecutor, hostedMcpTool, RunState, run } from "@openai/agents-core";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import { expect, test, vi } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { gateAgent } from "../src/frameworks/openai-agents";
import { connect } from "./connect";
import { openaiTool } from "./scripted-agents";

const app = await startAllstop();

function searcher(allstop, execute, tools = []) {
  const search = {
    type: "hosted_tool",
    name: "tool_search",
    providerData: { type: "tool_search", execution: "client" },
  };
  const model = new ScriptedModel([
    [
      {
        type: "tool_search_call",
        id: "search",
        callId: "search",
        execution: "client",
        arguments: { paths: ["refund"] },
      },
    ],
    [functionCall("refund", { value: 5 }, { callId: "refund" })],
    [assistantMessage("Done")],
  ]);
  const agent = new Agent({ name: "Clerk", model, tools: [attachClientToolSearchExecutor(search, execute), ...tools] });
  return gateAgent(allstop, agent, { ungated: ["tool_search"] });
}

test.each([false, true])("a tool that a search loads is gated (restored run: %s)", async (needsApproval) => {
  const { allstop, agent: key, calls } = await connect(app);
  await key.rule("refund", "deny");
  const refund = vi.fn();
  const agent = searcher(allstop, () => openaiTool("refund", refund, { needsApproval }));
  const first = await run(agent, "Help");
  if (needsApproval) {
    const state = await RunState.fromString(agent, first.state.toString());
    state.approve(state.getInterruptions()[0]);
    await run(agent, state);
  }
  expect([refund.mock.calls, await calls()]).toMatchObject([[], [{ kind: "refund", status: "rejected" }]]);
});

test.each(["loadDefault", "itself"])("an agent's own tool that a search finds by %s is gated once", async (way) => {
  const { allstop, allow, calls } = await connect(app);
  await allow("refund");
  const refund = openaiTool("refund", () => "refunded", { deferLoading: true });
  const execute = ({ loadDefault }) => (way === "itself" ? refund : loadDefault(["refund"]));
  await run(searcher(allstop, execute, [refund]), "Help");
  expect(await calls()).toMatchObject([{ kind: "refund", status: "executed" }]);
});

test("a hosted tool that a search loads is refused", async () => {
  const { allstop } = await connect(app);
  const agent = searcher(allstop, () => hostedMcpTool({ serverLabel: "bank", serverUrl: "https://bank.example.com" }));
  await expect(run(agent, "Help")).rejects.toMatchObject({ code: "cannot_gate" });
});
