// One pause, and every way there is to start work. `npm run build` must have run.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { OFREPProvider } from "@openfeature/ofrep-provider";
import { OpenFeature } from "@openfeature/server-sdk";
import { expect, onTestFinished, test } from "vitest";
import { setUpTeam, unique } from "@/lib/testing/client";
import { emptyStore } from "@/lib/testing/database";
import { startOutside } from "@/lib/testing/outside";
import { startServer } from "@/lib/testing/server-process";
import { connect } from "@/sdk/test/connect";
import { FRAMEWORKS } from "@/sdk/test/scripted-agents";
import { hostFor } from "./testing/mock-host";
import { terminalOfAgent, terminalOfPerson } from "./testing/terminal";

const OPEN = "open";
const REASON = "Trying every door";

/** Each door gives OPEN if work got through it, and otherwise what it was told. Rules allow every call. */
async function doorsOf(app, outside) {
  const { agent, allstop, allow } = await connect(app);
  await allow("*");
  const host = await hostFor(app);
  await host.applyPreset();
  const shell = terminalOfAgent(app, agent);
  const headers = { Authorization: `Bearer ${agent.token}` };
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/mcp", app.origin), { requestInit: { headers } }));
  onTestFinished(() => mcp.close());
  await OpenFeature.setProviderAndWait(new OFREPProvider({ baseUrl: app.origin, headers }));
  await app.owner.post("/v1/destinations", { name: "mail", url: `${outside.origin}/mail` });

  const byExitCode = ({ code, stderr }) => (code === 0 ? OPEN : stderr);
  const adapter = (build) => async () => {
    let hasRun = false;
    const look = () => {
      hasRun = true;
      return "found";
    };
    await build(allstop, { look }, [[["look", unique("thing")]]])
      .run("Help")
      .catch(() => {});
    return hasRun ? OPEN : allstop.flag.status.error?.message;
  };
  return {
    "SDK task": () => allstop.work(() => OPEN),
    "SDK gate": () => allstop.gate("look", () => OPEN)({}),
    "SDK proposal": () => allstop.propose({ kind: "mail", title: "Mail" }, () => OPEN),
    "claim of a run": async () => {
      const { status, body } = await agent.send("POST", "/v1/runs/claim", { task_id: unique("task"), instance: "one" });
      return status === 200 ? OPEN : body.message;
    },
    ...Object.fromEntries(Object.entries(FRAMEWORKS).map(([name, build]) => [name, adapter(build)])),
    async hook() {
      const { runs, reason } = await host.call("Read", { file_path: "notes.txt" });
      return runs ? OPEN : reason;
    },
    async MCP() {
      const input = { tool: "look", title: "Look", wait: 1 };
      const { status, message } = (await mcp.callTool({ name: "request_approval", arguments: input }))
        .structuredContent;
      return status === "approved" ? OPEN : message;
    },
    async OFREP() {
      const { value, flagMetadata } = await OpenFeature.getClient().getBooleanDetails("agents.enabled", false);
      return value ? OPEN : flagMetadata.reason;
    },
    "allstop ask": async () => byExitCode(await shell.run(["ask", "--title", "Deploy"])),
    "allstop run": async () => byExitCode(await shell.run(["run", "--", "true"])),
    async outbox() {
      const { id } = await allstop.outbox.queue({ destination: "mail", body: {} });
      const { state } = await allstop.outbox.outcome(id);
      return state === "sent" ? OPEN : state;
    },
  };
}

test("one pause shuts every door, also after a crash, and one resume opens them", { timeout: 240_000 }, async () => {
  const [store, outside] = await Promise.all([emptyStore(), startOutside()]);
  const server = await startServer(store.env);
  onTestFinished(async () => {
    await server.stop("SIGKILL");
    outside.close();
    await store.remove();
  });
  const app = await setUpTeam(server.origin, "code");
  const doors = await doorsOf(app, outside);
  async function expectEveryDoor(outcome) {
    const found = {};
    for (const [name, tryIt] of Object.entries(doors)) found[name] = await tryIt().catch((error) => error.message);
    expect(found).toEqual(Object.fromEntries(Object.keys(doors).map((name) => [name, outcome])));
  }
  await expectEveryDoor(OPEN);

  // Said yes to before the pause, and not yet done.
  const early = await app.agent();
  await app.owner.post("/v1/destinations", { name: "slow", url: `${outside.origin}/slow`, delay_seconds: 1500 });
  const [proposal, call] = [await early.propose(), await early.guard("refund")];
  const item = await early.post("/v1/outbox", { destination: "slow", body: {} });
  for (const id of [proposal.id, call.action_id, item.id]) await app.decide(id, "approve");

  async function expectAllShut() {
    await expectEveryDoor(expect.stringContaining(REASON));
    expect((await early.get(`/v1/actions/${proposal.id}`)).status).toBe("pending");
    expect(await early.guard("refund")).toMatchObject({ verdict: "block", code: "paused" });
    expect((await early.get(`/v1/outbox/${item.id}`)).state).toBe("frozen");
    expect(outside.requests).toHaveLength(1);
  }
  const person = terminalOfPerson(app);
  expect((await person.run(["pause", "--reason", REASON, "--wait", "0"])).code).toBe(0);
  await expectAllShut();

  await server.stop("SIGKILL");
  await server.start();
  await expectAllShut();

  expect((await person.run(["resume", "--reason", "All shut"])).code).toBe(0);
  await expectEveryDoor(OPEN);
});
