import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { eventually, setUpTeam } from "@/lib/testing/client";
import { outboxOf } from "@/lib/testing/outbox";
import { startOutside } from "@/lib/testing/outside";
import { newStore, query, started } from "@/lib/testing/processes";

async function running() {
  const env = await newStore();
  const server = await started(env);
  const app = await setUpTeam(server.origin, "code");
  const isStopping = () => eventually(() => server.output().includes('"msg":"stopping"'));
  return { env, server, app, agent: await app.agent(), isStopping };
}

/** Resolves once the server has the request in hand, which it shows by asking for the body. */
async function begin(url, token, method = "GET") {
  const outgoing = request(url, { method, headers: { authorization: `Bearer ${token}`, expect: "100-continue" } });
  const answer = once(outgoing, "response").then(
    async ([response]) => ({ status: response.statusCode, ...JSON.parse(await text(response)) }),
    (error) => error,
  );
  if (method === "GET") outgoing.end();
  await once(outgoing, "continue");
  return { answer, send: (body) => outgoing.end(JSON.stringify(body)) };
}

test("SIGTERM answers the long polls of agents and screens, and ends cleanly", async () => {
  const { server, app, agent } = await running();
  const [{ id }, flag] = [await agent.propose(), await agent.get("/v1/flag")];
  const screens = await app.owner.get("/v1/changes");
  const polls = [
    await begin(`${server.origin}/v1/flag?since=${flag.version}&wait=55`, agent.token),
    await begin(`${server.origin}/v1/actions/${id}?wait=55`, agent.token),
    await begin(`${server.origin}/v1/changes?since=${screens.version}&wait=55`, app.owner.token),
  ];
  expect(await server.stop()).toBe(0);
  expect(await Promise.all(polls.map(({ answer }) => answer))).toMatchObject([
    { status: 200, state: "running" },
    { status: "pending" },
    { status: 200 },
  ]);
});

test("SIGTERM drains the writer: exactly the calls that were answered are stored", async () => {
  const { env, server, agent } = await running();
  await agent.rule("mail.send", "allow", { reversibility: "reversible" });
  const answered = [];
  async function proposeUntilRefused() {
    for (;;) answered.push((await agent.propose()).id);
  }
  const callers = Promise.allSettled(Array.from({ length: 30 }, proposeUntilRefused));
  await eventually(() => answered.length > 100);
  expect(await server.stop()).toBe(0);
  await callers;
  expect((await query(env, 'SELECT "id" FROM "Call"')).map(({ id }) => id).sort()).toEqual(answered.sort());
});

test("a pause that is arriving is written, a second signal changes nothing, and a dawdler is not waited for", async () => {
  const { server, app, agent, isStopping } = await running();
  const pause = await begin(`${server.origin}/v1/switch/pause`, app.owner.token, "POST");
  const dawdler = await begin(`${server.origin}/v1/actions`, agent.token, "POST");
  const stopped = server.stop();
  await isStopping();
  process.kill(server.pid(), "SIGINT");
  pause.send({ reason: "Just in time" });
  expect([(await pause.answer).status, await stopped, (await dawdler.answer).code]).toEqual([200, 0, "ECONNRESET"]);
  await server.start();
  expect(await agent.get("/v1/flag")).toMatchObject({ state: "paused", reason: "Just in time" });
});

test("an outbox item that is on its way gets its outcome first", async () => {
  const { server, app, isStopping } = await running();
  const outside = await startOutside();
  onTestFinished(outside.close);
  const outbox = outboxOf({ ...app, outside });
  const crm = await outbox.setUp();
  crm.answer((response) => isStopping().then(() => response.writeHead(200).end()));
  const id = await crm.queue();
  await eventually(() => crm.sent().length > 0);
  expect(await server.stop()).toBe(0);
  await server.start();
  expect([(await outbox.item(id)).state, crm.sent().length]).toEqual(["sent", 1]);
});
