import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { emptyStore } from "../lib/testing/database.ts";
import { refund } from "./support/calls.mjs";
import { checked, drive, medianTime, repeat, request, timed } from "./support/measure.mjs";
import { count, mb, ms, table } from "./support/report.mjs";
import { afterwards, startAllstop, tirelessAgent } from "./support/servers.mjs";
import { serverWithCalls } from "./support/stored-calls.mjs";

const node = (args, env) => promisify(execFile)(process.execPath, args, { env: { PATH: process.env.PATH, ...env } });
const allstop = (args, env) => node(["cli/allstop.mjs", ...args], env);

async function startUps() {
  const app = await startAllstop();
  const [agent, home] = [await tirelessAgent(app), app.env.ALLSTOP_DATA_DIR];
  const asPerson = { HOME: home, ALLSTOP_URL: app.origin, ALLSTOP_TOKEN: app.owner.token };
  const asAgent = { HOME: home, ALLSTOP_URL: app.origin, ALLSTOP_KEY: agent.token };
  const cases = [
    ["Node, doing nothing", () => node(["-e", ""])],
    ["allstop status", () => allstop(["status"], asPerson)],
    ["allstop run -- true", () => allstop(["run", "--", "true"], asAgent)],
  ];
  const rows = await repeat(cases.length, async (index) => [
    cases[index][0],
    ms(await medianTime(15, cases[index][1])),
  ]);
  table(["Command, from start to exit", "Median"], rows);
}

/** Each denial is an entry. */
async function auditTimes(entries) {
  const app = await startAllstop();
  const agent = await tirelessAgent(app);
  await repeat(entries / 1000, async () => {
    checked(await drive(app, { amount: 1000, requests: [request("POST", "/v1/actions", agent.token, refund)] }));
    await app.owner.post("/v1/actions/deny-waiting");
  });
  const verify = async () => assert.ok((await app.owner.get("/v1/audit/verify")).entries >= entries);
  const exportAs = (format) => () => app.owner.get(`/v1/audit/export?format=${format}`);
  const all = await repeat(3, (index) => medianTime(3, [verify, exportAs("csv"), exportAs("json")][index]));
  return [count(entries), ...all.map(ms)];
}

async function backupTimes(calls) {
  const [app, target] = [await serverWithCalls(calls), await emptyStore("")];
  afterwards(target.remove);
  const file = join(app.env.ALLSTOP_DATA_DIR, "bench.backup");
  const backup = await timed(() => allstop(["backup", file], app.env));
  const restore = await timed(() => allstop(["restore", file], target.env));
  return [count(calls), ms(backup), ms(restore), mb(statSync(file).size)];
}

export async function commands() {
  await startUps();
  table(["Audit entries", "Verify", "Export as CSV", "As JSON"], [await auditTimes(1000), await auditTimes(100_000)]);
  table(
    ["Calls stored", "Backup, while serving", "Restore", "File"],
    [await backupTimes(10_000), await backupTimes(1_000_000)],
  );
}
