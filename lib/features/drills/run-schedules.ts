import { SYSTEM } from "@/lib/contracts/actor";
import { MINUTE, now, SECOND } from "@/lib/platform/clock";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { asRefusal } from "@/lib/platform/refusal";
import { type Row, reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { alertDeciders } from "../alerts/alert";
import { record } from "../audit/record";
import { scopeName } from "../switch/holds";
import { nextTime } from "./next-time";
import { beginDrill } from "./start-drill";

/** People chose the time so that someone would be watching. Much later, a pause would be a surprise. */
const GRACE = 30 * MINUTE;
const RETRY = 5 * SECOND;

async function skip(tx: Tx, schedule: Row.DrillSchedule, reason: string): Promise<void> {
  const subject = scopeName(schedule);
  record(tx, SYSTEM, "drill.skipped", subject, { reason });
  await alertDeciders(tx, { title: `Drill skipped: ${subject}`, body: reason, path: "/more/drills", tag: schedule.id });
}

/** Starting the drill and moving its schedule on share a commit, so only one node does it, once. */
async function startIfDue(tx: Tx, id: string): Promise<void> {
  const schedule = await tx.db.drillSchedule.findFirst({ where: { id, nextAt: { lte: tx.now } } });
  if (!schedule) return;
  if (tx.now - schedule.nextAt > GRACE) {
    await skip(tx, schedule, "Allstop was down, or busy with another drill, when it was due.");
  } else {
    const actor = { ...SYSTEM, name: `a schedule of ${schedule.createdBy}` };
    const refusal = await beginDrill(tx, actor, schedule, schedule.waitSeconds).then(() => undefined, asRefusal);
    if (refusal?.code === "drill_running") return;
    if (refusal) await skip(tx, schedule, refusal.message);
  }
  await tx.db.drillSchedule.updateMany({ where: { id }, data: { nextAt: nextTime(schedule, tx.now) } });
  tx.changed("drills");
}

async function round(): Promise<number | undefined> {
  const next = await reader().drillSchedule.findFirst({ orderBy: { nextAt: "asc" } });
  if (!next || next.nextAt > now()) return next?.nextAt;
  await write((tx) => startIfDue(tx, next.id));
  return now() + RETRY;
}

export const startRunningSchedules = (): Loop => startLoop("starting scheduled drills", ["drills"], round);
