// The gate counts in memory, so that a decision pays for no further write. A crash loses a few seconds of a chart.
import { ANSWERS, type Answer, CHARTED_HOURS } from "@/lib/contracts/hourly-calls";
import { HOUR, now, SECOND } from "@/lib/platform/clock";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { insertRows } from "@/lib/platform/plain-sql";
import { processState } from "@/lib/platform/process-state";
import type { Row } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { wasDecidedByGate } from "./call";
import type { Passage } from "./earlier-call";

const SAVED_EVERY = 5 * SECOND;

const ADD_UP = ` ON CONFLICT ("hour", "agent") DO UPDATE SET ${ANSWERS.map(
  (answer) => `"${answer}" = "HourlyCount"."${answer}" + excluded."${answer}"`,
).join(", ")}`;

const counts = processState("hourly-counts", () => ({
  unsaved: new Map<string, Row.HourlyCount>(),
  saving: Promise.resolve(),
}));

export const firstChartedHour = (at: number) => Math.floor(at / HOUR) - CHARTED_HOURS + 1;

function unsavedRow(hour: number, agent: string): Row.HourlyCount {
  const key = `${hour} ${agent}`;
  const known = counts.unsaved.get(key);
  if (known) return known;
  const row = { hour, agent, allowed: 0, held: 0, refused: 0 };
  counts.unsaved.set(key, row);
  return row;
}

/** Asking again about a call, or spending a person's approval, is no new call. */
function answerIn({ call, relation }: Passage): Answer | undefined {
  if (relation === "released") return wasDecidedByGate(call) ? "allowed" : undefined;
  if (relation !== "new") return undefined;
  return call.state === "waiting" ? "held" : call.state === "refused" ? "refused" : "allowed";
}

export function counted(passage: Passage): Passage {
  const answer = answerIn(passage);
  if (answer) unsavedRow(Math.floor(passage.call.updatedAt / HOUR), passage.call.agent)[answer] += 1;
  return passage;
}

async function saveUnsaved(): Promise<void> {
  const rows = [...counts.unsaved.values()];
  if (rows.length === 0) return;
  counts.unsaved.clear();
  await write((tx) => insertRows(tx.sql, "HourlyCount", rows, ADD_UP)).catch(() => {
    // The writer has logged why. These go with the next attempt.
    for (const row of rows) for (const answer of ANSWERS) unsavedRow(row.hour, row.agent)[answer] += row[answer];
  });
}

/** Resolves once all that this node has counted is in the table, or could not be written. */
export function saveCounts(): Promise<void> {
  counts.saving = counts.saving.then(saveUnsaved);
  return counts.saving;
}

export const startSavingCounts = (): Loop =>
  startLoop("saving hourly counts", [], () => saveCounts().then(() => now() + SAVED_EVERY), saveCounts);
