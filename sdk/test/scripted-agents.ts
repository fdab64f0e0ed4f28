// Each real framework with its own scripted model, behind one shape.
// `turns` lists the calls of each of the model's answers, as [tool, arguments]. After the last it says "Done".
// `heard()` gives the tool results in the model's latest request, as [call id, text], and `asked()` counts requests.
import * as openai from "@openai/agents-core";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import * as ai from "ai";
import { MockLanguageModelV3 } from "ai/test";
import * as langchain from "langchain";
import { vi } from "vitest";
import { z } from "zod";
import { withAllstop } from "../src/frameworks/ai";
import { allstopMiddleware } from "../src/frameworks/langchain";
import { gateAgent } from "../src/frameworks/openai-agents";

openai.setTracingDisabled(true);
for (const name of ["LANGSMITH", "LANGCHAIN"]) {
  for (const ending of ["TRACING", "TRACING_V2"]) vi.stubEnv(`${name}_${ending}`, undefined);
}

const schema = z.object({ value: z.union([z.string(), z.number()]) });
const numbered = (turns) =>
  turns.map((calls, turn) => calls.map(([name, value], at) => ({ id: `call-${turn}-${at}`, name, args: { value } })));
const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export function vercelModel(turns) {
  const usage = { inputTokens: {}, outputTokens: {} };
  const answers = numbered(turns).map((calls) =>
    calls.map(({ id, name, args }) => ({ type: "tool-call", toolCallId: id, toolName: name, input: textOf(args) })),
  );
  const next = () => {
    const calls = answers.shift();
    return { calls, finishReason: { unified: calls ? "tool-calls" : "stop" }, usage, warnings: [] };
  };
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const { calls, ...end } = next();
      return { content: calls ?? [{ type: "text", text: "Done" }], ...end };
    },
    async doStream() {
      const { calls, ...end } = next();
      const words = ["start", "delta", "end"].map((part) => ({ type: `text-${part}`, id: "t", delta: "Done" }));
      return { stream: ai.simulateReadableStream({ chunks: [...(calls ?? words), { type: "finish", ...end }] }) };
    },
  });
  const requests = () => [...model.doGenerateCalls, ...model.doStreamCalls];
  const results = () =>
    requests()
      .at(-1)
      .prompt.flatMap(({ role, content }) => (role === "tool" ? content : []));
  return {
    model,
    asked: () => requests().length,
    heard: () => results().map(({ toolCallId, output }) => [toolCallId, textOf(output.value)]),
  };
}

const vercel = (answer) => (allstop, functions, turns, options?) => {
  const { model, ...record } = vercelModel(turns);
  const tools = Object.entries(functions).map(([name, run]) => [
    name,
    ai.tool({ inputSchema: schema, execute: ({ value }, { abortSignal }) => run(value, abortSignal) }),
  ]);
  const gated = withAllstop(allstop, { tools: Object.fromEntries(tools), ...options });
  const settings = { model, stopWhen: ai.stepCountIs(9), ...gated };
  return { ...record, run: (prompt, abortSignal?) => answer(settings, { prompt, abortSignal }) };
};

export function openaiModel(turns) {
  const answers = numbered(turns).map((calls) =>
    calls.map(({ id, name, args }) => functionCall(name, args, { callId: id })),
  );
  const model = new ScriptedModel([...answers, [assistantMessage("Done")]]);
  const results = () => model.lastCall.request.input.filter(({ type }) => type === "function_call_result");
  return {
    model,
    asked: () => model.calls.length,
    heard: () => results().map(({ callId, output }) => [callId, output.text ?? textOf(output)]),
  };
}

export const openaiTool = (name, run, more = {}) =>
  openai.tool({
    name,
    description: name,
    parameters: schema,
    execute: ({ value }, _, { signal }) => run(value, signal),
    ...more,
  });

const openaiAgents = (stream) => (allstop, functions, turns, options?) => {
  const { model, ...record } = openaiModel(turns);
  const tools = Object.entries(functions).map(([name, run]) => openaiTool(name, run));
  const agent = gateAgent(allstop, new openai.Agent({ name: "Clerk", model, tools }), options);
  async function run(prompt, signal?) {
    const result = await openai.run(agent, prompt, { signal, stream });
    await result.completed;
    return result.cancelled ? undefined : result.finalOutput;
  }
  return { ...record, run };
};

export function langchainAgent(allstop, functions, turns, options?, more = {}) {
  const requests = [];
  const recorder = langchain.createMiddleware({
    name: "Recorder",
    wrapModelCall: (request, handler) => requests.push(request.messages) && handler(request),
  });
  const agent = langchain.createAgent({
    model: new langchain.FakeToolCallingModel({ toolCalls: [...numbered(turns), []] }),
    tools: Object.entries(functions).map(([name, run]) =>
      langchain.tool(({ value }, { signal }) => run(value, signal), { name, schema }),
    ),
    middleware: [allstopMiddleware(allstop, options), recorder],
    ...more,
  });
  const results = () => requests.at(-1).filter(({ type }) => type === "tool");
  return {
    agent,
    asked: () => requests.length,
    heard: () => results().map(({ tool_call_id, content }) => [tool_call_id, textOf(content)]),
    run: (content, signal?) => agent.invoke({ messages: [{ role: "user", content }] }, { signal }).then(() => "Done"),
  };
}

export const FRAMEWORKS = {
  generateText: vercel(async (settings, call) => (await ai.generateText({ ...settings, ...call })).text),
  streamText: vercel((settings, call) => ai.streamText({ ...settings, ...call, onError() {} }).text),
  ToolLoopAgent: vercel(async (settings, call) => (await new ai.ToolLoopAgent(settings).generate(call)).text),
  "OpenAI Agents": openaiAgents(false),
  "OpenAI Agents, streamed": openaiAgents(true),
  LangChain: langchainAgent,
};
