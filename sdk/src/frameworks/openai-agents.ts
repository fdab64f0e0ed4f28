// The OpenAI Agents SDK. Its approvals and guardrails cannot edit, so the gate is in each tool's `invoke`.
import { AsyncLocalStorage } from "node:async_hooks";
import {
  Agent,
  attachClientToolSearchExecutor,
  type FunctionTool,
  getClientToolSearchExecutor,
  invokeFunctionTool,
  type Tool,
} from "@openai/agents-core";
import type { Allstop } from "../allstop.js";
import { AllstopError } from "../errors.js";
import { isObject } from "../json.js";
import { type AdapterOptions, gateModelCall, mustBeUngated, mustGoOn } from "./model-call.js";
import { currentConversation } from "./openai-conversation.js";

export type { AdapterOptions };

/** How the framework words the failure of a tool that has no `errorFunction`. */
const FAILED = "An error occurred while running the tool.";

const isPart = (value: unknown) => isObject(value) && ["text", "image", "file"].includes(`${value.type}`);

function withNote(result: unknown, note: string): unknown {
  const parts = [result].flat();
  if (parts.length > 0 && parts.every(isPart)) return [{ type: "text", text: note }, ...parts];
  return `${note}\n${typeof result === "string" ? result : JSON.stringify(result ?? null)}`;
}

interface Gate {
  allstop: Allstop;
  options: AdapterOptions;
}

const gates = new WeakMap<Agent, Gate>();

/** The gate of the tool that is running. Whatever agent the tool starts is behind it too. */
const around = new AsyncLocalStorage<Gate>();

function gateTool(gate: Gate, tool: FunctionTool): FunctionTool {
  const invoke: FunctionTool["invoke"] = async (runContext, text, details = {}) => {
    // A deferred tool is its own namespace.
    const namespace = details.toolCall?.namespace;
    const outcome = await gateModelCall(
      gate.allstop,
      {
        tool: namespace && namespace !== tool.name ? `${namespace}.${tool.name}` : tool.name,
        input: JSON.parse(text),
        ...currentConversation(),
        signal: details.signal,
        run(input, signal) {
          // The details hold the runner's own state under symbols, which a spread would drop.
          const own = { ...Object.getOwnPropertyDescriptors(details), signal: { value: signal, enumerable: true } };
          const call = { tool, runContext, input: JSON.stringify(input), details: Object.create({}, own) };
          return around.run(gate, invokeFunctionTool, call);
        },
        failureIn: (result) => (typeof result === "string" && result.startsWith(FAILED) ? result : undefined),
      },
      gate.options,
    );
    return outcome.refusal ?? (outcome.note ? withNote(outcome.result, outcome.note) : outcome.result);
  };
  // The tool's time limit starts when it does, not while a person thinks.
  return { ...tool, invoke, timeoutMs: undefined };
}

/** By each gated tool, the tool that it stands for. */
const originals = new WeakMap<Tool, Tool>();

/** What a client-side tool search loads joins the run without passing through `getAllTools`. */
function gateSearch(gate: Gate, tool: Tool): Tool {
  const search = getClientToolSearchExecutor(tool);
  if (!search || tool.type !== "hosted_tool") return tool;
  return attachClientToolSearchExecutor({ ...tool }, async (given) =>
    [(await search(given)) ?? []].flat().map((found) => {
      // The runner knows a tool that it already has by its identity.
      const known = given.availableTools.find((each) => originals.get(each) === found);
      return known ?? (originals.has(found) ? found : gated(gate, found));
    }),
  );
}

function gated(gate: Gate, tool: Tool): Tool {
  if (tool.type !== "function") mustBeUngated(tool.name, gate.options);
  const behind = tool.type === "function" ? gateTool(gate, tool as FunctionTool) : gateSearch(gate, tool);
  if (behind !== tool) originals.set(behind, tool);
  return behind;
}

const ownGetAllTools = Agent.prototype.getAllTools;

// The runner asks this before each request to the model. An `asTool` tool does not tell which agent it runs, so the
// method that all agents share is the one place where a sub-agent can be met.
Agent.prototype.getAllTools = async function (this: Agent, ...given) {
  const gate = gates.get(this) ?? around.getStore();
  if (!gate) return ownGetAllTools.apply(this, given);
  await mustGoOn(gate.allstop);
  return (await ownGetAllTools.apply(this, given)).map((tool) => gated(gate, tool));
};

function putBehind(gate: Gate, agent: Agent): void {
  if (agent.getAllTools !== Agent.prototype.getAllTools) {
    const message = `The agent "${agent.name}" has its own getAllTools, or is from a second copy of @openai/agents-core. Install one copy, and load it with import.`;
    throw new AllstopError("cannot_gate", message);
  }
  for (const tool of agent.tools) gated(gate, tool);
  const isNew = !gates.has(agent);
  gates.set(agent, gate);
  if (!isNew) return;

  const passOn = (next: Agent) => (gates.has(next) ? next : gateAll(gates.get(agent) ?? gate, next));
  agent.on("agent_handoff", (_context, next) => passOn(next as Agent));
  // A sandbox agent too runs as a clone, which has the shell among its tools.
  const ownClone = agent.clone.bind(agent);
  agent.clone = (config) => passOn(ownClone(config));
}

function gateAll(gate: Gate, first: Agent, isWanted = (agent: Agent) => !gates.has(agent)): Agent {
  const agents = new Set([first]);
  for (const each of agents) {
    if (isWanted(each)) putBehind(gate, each);
    for (const next of each.handoffs) agents.add("onInvokeHandoff" in next ? next.agent : next);
  }
  return first;
}

/** Puts an agent behind the gate, in place: its tools, its clones, and each agent that it hands off to or runs as a tool. */
export function gateAgent<Gated extends { name: string; tools: unknown[]; handoffs: unknown[] }>(
  allstop: Allstop,
  agent: Gated,
  options: AdapterOptions = {},
): Gated {
  gateAll({ allstop, options }, agent as unknown as Agent, () => true);
  return agent;
}
