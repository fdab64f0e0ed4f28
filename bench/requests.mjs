// Each of the other requests that agents and people make, small and large.
import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startOutside } from "../lib/testing/outside.ts";
import { allowLookups, orderLookup, refund } from "./support/calls.mjs";
import { median, range, repeat, timed } from "./support/measure.mjs";
import { ms, table, times } from "./support/report.mjs";
import { afterwards, startAllstop, startBare, tirelessAgent } from "./support/servers.mjs";

/** About so many kilobytes of nested JSON. */
const rows = (kilobytes) =>
  range(kilobytes * 16, (n) => ({ sku: `sku-${n}`, price: n + 0.99, note: "On offer until Friday" }));

/** A case prepares whatever it needs, and returns the work to be timed. */
async function callCases(app) {
  const agent = await tirelessAgent(app);
  await allowLookups(agent);
  const large = {
    payload: { rows: rows(250) },
    preview: { format: "markdown", body: "A line of text.\n".repeat(16_000) },
  };
  const editable = ["preview.body", "payload"];
  const fresh = (more) => agent.propose({ ...refund(1), editable, ...more });
  const deciding = (more, edited) => async () => {
    const { id } = await fresh(more);
    return () => app.decide(id, "approve", { edited });
  };
  const denying = (size) => async () => {
    const other = await tirelessAgent(app);
    const ids = (await repeat(size / 10, () => Promise.all(range(10, (n) => other.propose(refund(n)))))).flat();
    return () => app.owner.post("/v1/actions/bulk-decision", { ids: ids.map(({ id }) => id), verdict: "reject" });
  };
  return [
    ["Allowed call", 200, (n) => () => agent.post("/v1/guard/tool_call", orderLookup(n))],
    ["Allowed call, 500 KB", 20, () => () => agent.guard("orders.get", { rows: [large.payload, large.payload] })],
    ["Create an action", 200, () => fresh],
    ["Create an action, 500 KB", 20, () => () => fresh(large)],
    ["Approve", 200, deciding()],
    [
      "Approve with an edit, 500 KB",
      10,
      deciding(large, { "payload.rows.7.price": 1, "preview.body": `Dear Kim,\n${large.preview.body}` }),
    ],
    ["Deny 10 at once", 20, denying(10)],
    ["Deny 1,000 at once", 3, denying(1000)],
  ];
}

async function valueCases(app) {
  const [agent, steered] = [await tirelessAgent(app), await tirelessAgent(app)];
  const control = { type: "number", value: 5, description: "A limit.", agent: steered.slug };
  await Promise.all(range(500, (n) => app.owner.put(`/v1/controls/limit-${n}`, control)));
  const mcp = new Client({ name: "bench", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${agent.token}` } };
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/mcp", app.origin), { requestInit }));
  afterwards(() => mcp.close());
  const tool = (name, args) => async () => assert.ok(!(await mcp.callTool({ name, arguments: args })).isError);
  return [
    ["Increment a counter", 200, () => () => agent.post("/v1/values/sent/increment")],
    ["OFREP, one flag", 200, () => () => agent.post("/ofrep/v1/evaluate/flags/agents.enabled", { context: {} })],
    ["OFREP, 500 controls", 100, () => () => steered.post("/ofrep/v1/evaluate/flags", { context: {} })],
    ["MCP check_switch, official client", 200, () => tool("check_switch", {})],
    ["MCP increment, official client", 200, () => tool("increment", { key: "sent" })],
  ];
}

async function runCases(app) {
  const agent = await tirelessAgent(app);
  const { run_id } = await agent.post("/v1/runs/claim", { task_id: "task", instance: "one" });
  const saving = (payload) => (n) => () => agent.post(`/v1/runs/${run_id}/checkpoint`, { step: `step-${n}`, payload });
  return [
    ["Checkpoint", 200, saving({ done: 3 })],
    ["Checkpoint, 200 KB", 20, saving({ rows: rows(200) })],
  ];
}

async function outboxCases(app) {
  const [agent, outside] = [await tirelessAgent(app), await startOutside()];
  afterwards(outside.close);
  await app.owner.post("/v1/destinations", { name: "crm", url: outside.origin });
  await agent.rule("outbox.crm", "allow", { reversibility: "reversible" });
  async function send(body) {
    const { id } = await agent.post("/v1/outbox", { destination: "crm", body });
    assert.equal((await agent.get(`/v1/outbox/${id}?wait=55`)).state, "sent");
  }
  return [
    ["Outbox, until its outcome is read", 100, (n) => () => send({ n })],
    ["Outbox, 200 KB", 20, (n) => () => send({ n, rows: rows(200) })],
    ["Outbox, 200 items at once", 3, (n) => () => Promise.all(range(200, (item) => send({ n, item })))],
    ["Outbox, 1,000 items at once", 1, (n) => () => Promise.all(range(1000, (item) => send({ n, item })))],
  ];
}

export async function requests() {
  const [app, bare] = [await startAllstop(), await startBare()];
  const results = [];
  const yardstick = () => [["Bare node:http", 2000, () => async () => (await fetch(bare.origin)).json()]];
  for (const casesFor of [yardstick, callCases, valueCases, runCases, outboxCases]) {
    for (const [name, samples, prepare] of await casesFor(app)) {
      results.push([name, median(await repeat(samples, async (n) => timed(await prepare(n))))]);
    }
  }
  table(
    ["One at a time, through fetch", "Median", "Against bare"],
    results.map(([name, time]) => [name, ms(time), times(time / results[0][1])]),
  );
}
