// The snippets of docs/sdk.md and docs/frameworks.md are taken from their pages, and run.
import { EventEmitter } from "node:events";
import * as openai from "@openai/agents-core";
import * as ai from "ai";
import * as langchain from "langchain";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { snippetsOf } from "@/lib/testing/snippets";
import manifest from "../package.json";
import { connect } from "./connect";
import { openaiModel, openaiTool, vercelModel } from "./scripted-agents";

const app = await startAllstop();
await app.owner.post("/v1/destinations", { name: "mail", url: `${app.outside.origin}/mail` });

const modules = { ai, langchain, "@openai/agents-core": openai };
for (const [name, file] of Object.entries(manifest.exports)) {
  modules[manifest.name + name.slice(1)] = await import(/* @vite-ignore */ file.replace("./dist", "../src"));
}

/** `scope` has what a snippet leaves to its reader. Resolves with what it logged. */
async function run(snippet, scope, given = modules) {
  const code = snippet.replace(/^import (.*) from (".*");/gm, "const $1 = modules[$2];");
  const logged = [];
  const names = { ...scope, modules: given, console: { log: (...values) => logged.push(...values) } };
  await new run.constructor(...Object.keys(names), code)(...Object.values(names));
  return logged;
}

const [first, proposal, runs, values, outbox, ...others] = snippetsOf("sdk.md", "js");

test("a first agent", async () => {
  const { agent, card } = await connect(app);
  vi.stubEnv("ALLSTOP_URL", app.origin).stubEnv("ALLSTOP_KEY", agent.token);
  class Allstop extends modules["allstop-sdk"].Allstop {
    constructor() {
      super();
      onTestFinished(() => this.close());
    }
  }
  const signals = new EventEmitter();
  const logged = run(first, { process: signals }, { "allstop-sdk": { Allstop } });
  const { id } = await card();
  await app.decide(id, "approve", { edited: { "payload.amount": 40 } });
  await eventually(async () => (await app.owner.get(`/v1/actions/${id}`)).status === "executed");
  signals.emit("SIGINT");
  expect([await logged, others]).toEqual([["Refunded", 40, "on", 7], []]);
  await eventually(async () => (await app.owner.get(`/v1/roll-call?agent=${agent.slug}`)).total === 0);
});

test("a proposal, a run, values and the outbox", async () => {
  const { allstop, allow } = await connect(app);
  await Promise.all(["mail.send", "outbox.mail"].map(allow));
  await app.owner.put("/v1/controls/daily-budget", { type: "number", value: 10, description: "Euros" });
  const scope = { allstop, sendMail: vi.fn(), draft: (id) => `About ${id}` };
  for (const snippet of [proposal, runs, values]) await run(snippet, scope);
  expect(scope.sendMail.mock.calls).toEqual([["Helo Dana"]]);
  expect(await allstop.values.get("note")).toBe("Over budget");
  expect(await run(outbox, scope)).toEqual(["sent", 201]);
  await eventually(() => app.outside.sentTo("/mail").some(({ body }) => body.includes("About report-2027-01")));
});

const TURNS = [[["refund", 5]]];
const schema = z.object({ value: z.number() });
const PARTS = [
  (execute) => ({ model: vercelModel(TURNS).model, tools: { refund: ai.tool({ inputSchema: schema, execute }) } }),
  (execute) => ({ model: openaiModel(TURNS).model, tools: [openaiTool("refund", execute)] }),
  (execute) => ({
    model: new langchain.FakeToolCallingModel({ toolCalls: [[{ id: "a", name: "refund", args: { value: 5 } }], []] }),
    tools: [langchain.tool(execute, { name: "refund", schema })],
  }),
];

test.each(snippetsOf("frameworks.md", "js").map((snippet, at) => [at, snippet]))(
  "framework %i",
  async (at, snippet) => {
    const { allstop, card } = await connect(app);
    const refund = vi.fn(() => "Done");
    const logged = run(snippet, { allstop, prompt: "Help", ...PARTS[at](refund) });
    const { id } = await card();
    expect(refund).not.toHaveBeenCalled();
    await app.decide(id, "approve");
    expect(await logged).toEqual([expect.stringContaining("Done")]);
    expect(refund).toHaveBeenCalledOnce();
  },
);
