import { expect, onTestFinished, test } from "vitest";
import { eventually, setUpTeam, team } from "@/lib/testing/client";
import { emptyStore } from "@/lib/testing/database";
import { faultsIn, hasEnded, obey, reportWhen } from "@/lib/testing/drills";
import { startServer } from "@/lib/testing/server-process";

/** One server, or two that share PostgreSQL, with an agent that a drill will wait for. */
async function startNodes() {
  const store = await emptyStore();
  onTestFinished(store.remove);
  const servers = [];
  while (servers.length < (store.env.DATABASE_URL ? 2 : 1)) {
    const server = await startServer(store.env);
    onTestFinished(() => server.stop("SIGKILL"));
    servers.push(server);
  }
  const app = await setUpTeam(servers[0].origin, "code");
  const other = team(servers.at(-1).origin, app.owner.token);
  const silent = await other.agent();
  await silent.get("/v1/flag");
  await eventually(async () => (await app.owner.get("/v1/roll-call")).total === 1);
  return { driver: servers[0], app, other, silent, isAlone: servers.length === 1 };
}

test.each(["SIGKILL", "SIGTERM"])(
  "after %s half-way, a drill's hold is lifted and a real one stays",
  async (signal) => {
    const { driver, app, other, silent, isAlone } = await startNodes();
    const { id } = await app.owner.post("/v1/drills", { wait_seconds: 600 });
    const { hold_id } = await other.flip("pause", { agent: (await app.agent()).slug });
    expect((await other.owner.get(`/v1/agents/${silent.slug}`)).state).toBe("paused");

    await driver.stop(signal);
    if (isAlone) await driver.start();
    const report = await reportWhen(other.owner, id, hasEnded);
    expect(report).toMatchObject({ status: "interrupted", findings: [], note: expect.stringContaining("restarted") });
    expect((await other.owner.get("/v1/switch")).holds).toMatchObject([{ id: hold_id }]);
  },
  120_000,
);

test("a real pause that took a drill's place outlasts a crash", async () => {
  const { driver, app, other } = await startNodes();
  const { id } = await app.owner.post("/v1/drills", { wait_seconds: 600 });
  const { hold_id } = await other.flip("pause");
  await driver.stop("SIGKILL");
  await driver.start();
  await reportWhen(other.owner, id, hasEnded);
  expect((await other.owner.get("/v1/switch")).holds).toMatchObject([{ id: hold_id }]);
}, 120_000);

test("one node drives a drill, and hears of agents that talk only to another", async () => {
  const { app, other, silent } = await startNodes();
  for (const node of [app, other]) onTestFinished(await obey(await node.agent()));
  const answers = await Promise.all(
    [app, other].map(({ owner }) => owner.send("POST", "/v1/drills", { wait_seconds: 10 })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);

  const { id } = answers.find(({ status }) => status === 201).body;
  const report = await reportWhen(other.owner, id, hasEnded);
  expect([report.confirmed, faultsIn(report)]).toEqual([2, [[silent.slug, "not_confirmed", "P1"]]]);
  expect((await app.owner.get("/v1/audit?event=switch.resumed")).items).toHaveLength(1);
}, 120_000);
