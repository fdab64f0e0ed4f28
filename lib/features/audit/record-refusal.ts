import { type Actor, signatureOf } from "@/lib/contracts/actor";
import type { AuditEvent } from "@/lib/contracts/audit";
import { MINUTE, now } from "@/lib/platform/clock";
import { log } from "@/lib/platform/log";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { processState } from "@/lib/platform/process-state";
import { type Tx, write } from "@/lib/platform/writer";
import { type Circumstances, record } from "./record";

interface Tally {
  actor: Actor;
  event: AuditEvent;
  subject: string;
  reason: Circumstances["reason"];
  since: number;
  repeats: number;
}

// The log is kept whole, so a flood must not fill it: the first refusal is an entry, and a minute's repeats are one more.
const tallies = processState("refusals", () => new Map<string, Tally>());

function isFirst(actor: Actor, event: AuditEvent, subject: string, reason: Circumstances["reason"]): boolean {
  const key = JSON.stringify([actor.kind, signatureOf(actor), event, subject, reason]);
  const tally = tallies.get(key);
  if (tally) tally.repeats += 1;
  else tallies.set(key, { actor, event, subject, reason, since: now(), repeats: 0 });
  return !tally;
}

export function recordRefusalIn(tx: Tx, actor: Actor, event: AuditEvent, subject: string, about: Circumstances): void {
  if (isFirst(actor, event, subject, about.reason)) record(tx, actor, event, subject, about);
}

/** The answer is no whether or not this can be written, so it never throws. */
export async function recordRefusal(actor: Actor, event: AuditEvent, subject: string): Promise<void> {
  if (!isFirst(actor, event, subject, undefined)) return;
  await write(async (tx) => record(tx, actor, event, subject)).catch((err) =>
    log.warn({ err }, "a refusal went unrecorded"),
  );
}

async function recordRepeats(startedBy: number): Promise<void> {
  const ripe = [...tallies].filter(([, tally]) => tally.since <= startedBy);
  for (const [key] of ripe) tallies.delete(key);
  const repeated = ripe.map(([, tally]) => tally).filter((tally) => tally.repeats > 0);
  if (repeated.length === 0) return;
  await write(async (tx) => {
    for (const { actor, event, subject, reason, repeats } of repeated) {
      record(tx, actor, event, subject, { reason, detail: { count: repeats } });
    }
  });
}

export const startCountingRefusals = (): Loop =>
  startLoop(
    "counting refusals",
    [],
    () => recordRepeats(now() - MINUTE).then(() => undefined),
    () => recordRepeats(Number.POSITIVE_INFINITY),
  );
