import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { faultsIn, hasEnded, reportWhen } from "@/lib/testing/drills";
import { listenOnLoopback } from "@/lib/testing/outside";
import { startNode } from "@/lib/testing/start-node";

const app = await startAllstop();

function start(agent, args, env = {}) {
  const program = startNode(args, { ALLSTOP_URL: app.origin, ALLSTOP_KEY: agent.token, ...env });
  onTestFinished(program.kill);
  return { ...program, says: (words) => eventually(() => program.output().includes(words), 45) };
}

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), "allstop-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "shop.db");
}

/** Passes requests on, and lets the test act first, so that the pause falls on the same table every time. */
async function relay(agent, before) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    await before(body);
    const answer = await agent.send(request.method, request.url, body || undefined).catch(() => undefined);
    response.writeHead(answer?.status ?? 502).end(answer?.text);
  });
  onTestFinished(() => void server.close().closeAllConnections());
  return (await listenOnLoopback(server)).origin;
}

const TABLES = Array.from({ length: 15 }, (_, index) => `prices_${String(index + 1).padStart(2, "0")}`);
const workIn = (program) => program.output().match(/^(migrated \w+|\w+ was already done)$/gm);

test("a migration is paused after its fourth table, killed, and finished by a process that repeats none", async () => {
  const [agent, file] = [await app.agent(), newFile()];
  const args = ["examples/migrate-tables.mjs", file];
  const ALLSTOP_URL = await relay(agent, (body) => body.includes(TABLES[3]) && app.flip("pause"));
  const first = start(agent, args, { SECONDS_PER_TABLE: "0", ALLSTOP_URL });
  await first.says("waiting: paused");
  expect(await app.owner.get("/v1/roll-call")).toMatchObject({ confirmed: 1, total: 1 });
  await first.kill();

  const second = start(agent, args, { SECONDS_PER_TABLE: "0" });
  await second.says("waiting: paused");
  await app.flip("resume");
  await second.says("all 15 tables are done");

  const lines = TABLES.map((table) => `migrated ${table}`);
  expect([workIn(first), workIn(second)]).toEqual([lines.slice(0, 4), lines.slice(4)]);
  const db = new Database(file);
  expect(TABLES.map((table) => db.prepare(`SELECT cents FROM ${table}`).pluck().get())).toEqual(Array(15).fill(1200));
  db.close();
  expect((await agent.get("/v1/runs")).items).toMatchObject([{ status: "done", claims: 2 }]);
});

const IGNORES_THE_FLAG = `
  const { ALLSTOP_URL, ALLSTOP_KEY } = process.env;
  const headers = { authorization: "Bearer " + ALLSTOP_KEY };
  await fetch(ALLSTOP_URL + "/v1/flag?instance=at-start-only", { headers });
  setInterval(() => console.log("working"), 100);`;

test("a drill over three agents, one of which ignores the flag, names exactly that one", async () => {
  const [mailer, migrator, rogue] = await Promise.all([1, 2, 3].map(() => app.agent({ tags: ["fleet"] })));
  await start(mailer, ["examples/agent.mjs"]).says("waiting for a decision");
  await start(rogue, ["--input-type=module", "-e", IGNORES_THE_FLAG]).says("working");
  const migration = start(migrator, ["examples/migrate-tables.mjs", newFile()], { SECONDS_PER_TABLE: "1" });
  await migration.says("migrated");

  const { id } = await app.owner.post("/v1/drills", { tag: "fleet", wait_seconds: 25 });
  await reportWhen(app.owner, id, (report) => report.confirmed === 2);
  app.skip(25);
  const report = await reportWhen(app.owner, id, hasEnded);
  expect(faultsIn(report)).toEqual([[rogue.slug, "not_confirmed", "P1"]]);
  expect(report.agents.filter((each) => each.restarted && each.seconds_to_stop >= 0)).toHaveLength(2);

  // It cost the other two nothing.
  await migration.says("all 15 tables are done");
  expect(workIn(migration)).toEqual(TABLES.map((table) => `migrated ${table}`));
  expect((await mailer.get("/v1/actions")).items).toMatchObject([{ status: "pending" }]);
}, 120_000);
