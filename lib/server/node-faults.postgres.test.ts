import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { eventually } from "@/lib/testing/client";
import { startTwoNodes } from "@/lib/testing/two-nodes";

const { a, b, relay, env } = await startTwoNodes();
const bookmark = await a.owner.post("/v1/pause-tokens", { name: "Bookmark" });

const stateOn = async (node, agent) => (await node.as(agent).send("GET", "/v1/flag")).body.state;
const savedHolds = async () => (await a.owner.get("/v1/switch")).holds.filter(({ saved }) => saved);

function loseDatabase(how) {
  relay.set(how);
  onTestFinished(() => relay.set("open"));
}

async function recover() {
  relay.set("open");
  await eventually(async () => (await b.owner.status("POST", "/v1/tokens", { name: "Probe" })) === 201, 50);
}

// A node learns of a new credential within a second or so. Only a lost database shows whether it has.
beforeAll(() =>
  eventually(async () => {
    await sleep(1500);
    relay.set("closed");
    const { body } = await b.as(bookmark).send("POST", "/v1/switch/pause", { agent: "nobody" });
    await recover();
    return (
      body.code === "pause_not_saved" && eventually(async () => (await b.owner.get("/v1/switch")).holds.length === 0)
    );
  }, 50),
);

describe.each(["closed", "silent"])("a node whose line to the database is %s", { timeout: 120_000 }, (how) => {
  test("says 503 at every door, to those already waiting too, and recovers unaided", async () => {
    const agent = await a.agent();
    await agent.rule("search", "allow", { reversibility: "read" });
    const there = b.as(agent);
    const { id } = await agent.propose();
    await a.decide(id, "approve");
    const { version } = await there.get("/v1/flag");
    const waiting = there.send("GET", `/v1/flag?instance=waiting&since=${version}&wait=55`);
    await eventually(async () => (await a.owner.get(`/v1/roll-call?agent=${agent.slug}`)).total === 2);

    loseDatabase(how);
    const [openFeature, ...answers] = await Promise.all([
      there.post("/ofrep/v1/evaluate/flags/agents.enabled"),
      waiting,
      there.send("GET", "/healthz"),
      there.send("GET", "/v1/flag"),
      there.send("GET", `/v1/actions/${id}`),
      there.send("POST", "/v1/guard/tool_call", { tool: "search", arguments: {} }),
      b.owner.send("GET", "/v1/switch"),
      b.owner.send("GET", "/v1/changes"),
      b.owner.send("POST", "/v1/switch/resume", { reason: "A test" }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual(answers.map(() => 503));
    // Its clients would turn an error into their default, which may be "go on".
    expect(openFeature.value).toBe(false);

    await a.flip("pause");
    await recover();
    expect(await eventually(() => stateOn(b, agent), 30)).toBe("paused");
  });

  test("takes a pause, says that it is not saved, and saves it once it can", async () => {
    const [agent, other] = [await a.agent(), await a.agent()];
    loseDatabase(how);
    const answers = await Promise.all([
      b.as(bookmark).send("POST", "/v1/switch/pause", { agent: agent.slug }),
      b.owner.send("POST", "/v1/switch/pause", { agent: "mistyped" }),
      b.client("asu_unknown").send("POST", "/v1/switch/pause"),
    ]);
    expect(answers.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
      "503 pause_not_saved",
      "503 pause_not_saved",
      "503 database_unavailable",
    ]);

    relay.set("open");
    expect(await eventually(() => stateOn(b, agent), 50)).toBe("paused");
    await eventually(async () => (await stateOn(a, agent)) === "paused", 50);
    await recover();
    await eventually(async () => (await b.owner.get("/v1/switch")).holds.length === 1);
    expect([await stateOn(a, other), await savedHolds()]).toMatchObject(["running", [{ agent: agent.slug }]]);
    await a.flip("resume", { agent: agent.slug });
  });
});

test("a pause takes the write lock from a stalled node, which wakes to release nothing", async () => {
  const agent = await a.agent();
  const { id } = await agent.propose();
  await a.decide(id, "approve");
  const database = new pg.Client(env.DATABASE_URL).on("error", () => {});
  await database.connect();
  onTestFinished(() => database.end());
  const lockOfB = async (granted) =>
    (
      await database.query(
        `SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
         WHERE locktype = 'advisory' AND application_name = 'b' AND datname = current_database() AND granted = $1`,
        [granted],
      )
    ).rowCount;

  // The node is frozen while it queues for the lock, and is then handed it.
  await database.query("SELECT pg_advisory_lock(6170)");
  const reading = b.as(agent).send("GET", `/v1/actions/${id}`);
  await eventually(() => lockOfB(false));
  process.kill(b.server.pid(), "SIGSTOP");
  onTestFinished(() => void process.kill(b.server.pid(), "SIGCONT"));
  await database.query("SELECT pg_advisory_unlock(6170)");
  await eventually(() => lockOfB(true));

  await a.owner.send("POST", "/v1/switch/pause");
  await eventually(async () => (await savedHolds()).length === 1);
  await eventually(() => a.server.output().includes('"stallMs":1000,"msg":"took the write lock'));

  process.kill(b.server.pid(), "SIGCONT");
  expect((await reading).body.status).not.toBe("approved");
  await recover();
  expect([await stateOn(b, agent), (await a.owner.get(`/v1/actions/${id}`)).status]).toEqual(["paused", "pending"]);
});
