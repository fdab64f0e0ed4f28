import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { ownersCookie } from "./support/browser-session.mjs";
import { median, repeat, timed } from "./support/measure.mjs";
import { mb, ms, table, times } from "./support/report.mjs";
import { serverWithCalls } from "./support/stored-calls.mjs";

/** A page's name, its address, and words that show it has its content. */
const PAGES = [
  ["Switch", "/", "Refund order"],
  ["Inbox", "/approvals", "Refund order"],
  ["History", "/approvals/history", "Refund order"],
  ["History of one agent's denials", "/approvals/history?agent=agent-3&status=rejected", "Refund order"],
  ["Search for a common word", "/approvals/history?q=damaged", "Refund order"],
  ["Search for one recent order", "/approvals/history?q=order+A7X", "Refund order A7X"],
  ["Search for a word that no call has", "/approvals/history?q=zeppelin", "No call matches"],
  ["Search for an order that no call has", "/approvals/history?q=ord-90417263", "No call matches"],
  ["Search for the oldest call's order", "/approvals/history?q=7300415", "The oldest call"],
  ["Search for two words that never meet", "/approvals/history?q=damaged+orders.get", "No call matches"],
  ["Search of Activity for a word that no entry has", "/activity?q=zeppelin", "No entry matches"],
  ["Activity", "/activity", "sam@example.com"],
  ["An agent's page", "/agents/agent-3", "Refund order"],
];

/** A server that has just started indexes its rows, and looks for some to prune. */
async function untilIdle(app) {
  const started = performance.now();
  let [before, after] = [undefined, await app.usage()];
  do {
    await sleep(500);
    [before, after] = [after, await app.usage()];
  } while (after.cpu - before.cpu > 25_000);
  const { arrayBuffers } = await app.usage("collected");
  console.log(`Idle ${ms(performance.now() - started)} after its start, with ${mb(arrayBuffers)} of buffers.`);
}

async function opener(total) {
  const app = await serverWithCalls(total, { copyAudit: true });
  await untilIdle(app);
  const agent = await app.agent();
  await app.decide((await agent.propose({ title: "Refund order A7X" })).id, "reject");
  const headers = { cookie: await ownersCookie(app) };
  return ([, path, words]) =>
    timed(async () => assert.ok((await (await fetch(app.origin + path, { headers })).text()).includes(words), path));
}

export async function history() {
  const [small, large] = [await opener(10_000), await opener(1_000_000)];
  const rows = await repeat(PAGES.length, async (index) => {
    const rounds = (await repeat(14, async () => [await small(PAGES[index]), await large(PAGES[index])])).slice(3);
    const [few, many] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    return [PAGES[index][0], ms(few), ms(many), times(many / few, 2)];
  });
  table(["Page", "10,000 calls stored", "1,000,000", "Ratio"], rows);
}
