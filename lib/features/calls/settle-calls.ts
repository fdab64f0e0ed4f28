// Writes down what `standing` derives, in small steps, so that lists can filter by state and callbacks are sent.
import { setTimeout as sleep } from "node:timers/promises";
import { now, SECOND } from "@/lib/platform/clock";
import { readFact, saveFact } from "@/lib/platform/facts";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { processState } from "@/lib/platform/process-state";
import { type Prisma, reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { savedHolds } from "../switch/holds";
import { PROGRESS, type Progress } from "./call";
import { Ledger } from "./ledger";

const STRIDE = 250;
const SETTLED_MARK = "settled_mark";

const settling = processState("settling", () => ({
  markSeq: undefined as number | undefined,
  running: undefined as Promise<number | undefined> | undefined,
}));

/** Returns whether there may be more. */
async function settleSome(tx: Tx, where: Prisma.CallWhereInput): Promise<boolean> {
  const rows = (await tx.db.call.findMany({ where, select: PROGRESS, take: STRIDE })) as Progress[];
  const ledger = new Ledger(tx, await savedHolds.read(tx), rows);
  const unmoved = ledger.all.filter((call, index) => call === rows[index]).map((call) => call.id);
  await ledger.save();
  if (unmoved.length > 0)
    await tx.db.call.updateMany({ where: { id: { in: unmoved } }, data: { markSeq: ledger.holds.markSeq } });
  return rows.length === STRIDE;
}

async function settleAll(where: Prisma.CallWhereInput): Promise<void> {
  if (!(await reader().call.findFirst({ where, select: { id: true } }))) return;
  while (await write((tx) => settleSome(tx, where)));
}

async function settleMarks(): Promise<void> {
  settling.markSeq ??= Number((await readFact(reader(), SETTLED_MARK)) ?? 0);
  const { marks, markSeq } = await savedHolds.read();
  if (markSeq <= settling.markSeq) return;

  for (const { seq, kind, agents } of marks.slice(settling.markSeq)) {
    const state = { in: kind === "pause" ? ["approved"] : ["waiting", "approved"] };
    for (const agent of agents ?? [undefined]) await settleAll({ state, agent, markSeq: { lt: seq } });
  }
  await write((tx) => saveFact(tx.db, SETTLED_MARK, String(markSeq)));
  settling.markSeq = markSeq;
}

/** Returns when the next call lapses. */
async function settle(): Promise<number | undefined> {
  await settleMarks();
  const next = () =>
    reader().call.findFirst({ where: { dueAt: { gt: 0 } }, orderBy: { dueAt: "asc" }, select: { dueAt: true } });
  const dueAt = (await next())?.dueAt ?? undefined;
  if (dueAt === undefined || dueAt > now()) return dueAt;
  await settleAll({ dueAt: { lte: now() } });
  return now();
}

/** A run that begins after this call, and after the one in progress. */
function settleNext(): Promise<number | undefined> {
  const running = (settling.running ?? Promise.resolve(undefined)).catch(() => undefined).then(settle);
  settling.running = running;
  return running;
}

/** For lists. After a stop that denies a great many calls, a screen does not wait for all of them. */
export async function catchUpOnCalls(): Promise<void> {
  const patience = new AbortController();
  // A full disk must not blind the screens, which work out each call's standing anyway.
  await Promise.race([settleNext(), sleep(SECOND, undefined, patience)]).catch(() => undefined);
  patience.abort();
}

export const startSettlingCalls = (): Loop => startLoop("settling calls", ["holds", "open-calls"], settleNext);
