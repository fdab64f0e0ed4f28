import { SYSTEM } from "@/lib/contracts/actor";
import { newId } from "@/lib/platform/crypto";
import type { Row } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import { alertDeciders } from "../alerts/alert";
import { record } from "../audit/record";
import { callbackJob } from "../calls/callbacks";
import { savedHolds, scopeName } from "../switch/holds";
import { liftHold } from "../switch/lift-hold";
import { drillPath, seenIn } from "./drill";
import { grade, type Reach, type Seen } from "./grade";

/** An agent that was called back about an approval may have read it under the hold, and heard "pending". */
async function callBackAgain(tx: Tx): Promise<void> {
  const calls = await tx.db.call.findMany({
    where: { state: "approved", callbackUrl: { not: null } },
    select: { id: true, agent: true, callbackUrl: true },
  });
  for (const { id, agent, callbackUrl } of calls) {
    callbackJob.enqueue(tx, { callId: id, agent, url: callbackUrl as string });
  }
}

/** By its id, so that a real hold which has taken its place stays. Returns whether it was still on. */
export async function liftOwnHold(tx: Tx, drill: Row.Drill, reason: string): Promise<boolean> {
  const hold = (await savedHolds.read(tx)).active.find(({ id }) => id === drill.holdId);
  if (hold) await liftHold(tx, SYSTEM, hold, reason);
  await callBackAgain(tx);
  return hold !== undefined;
}

const NOTHING_TESTED = "No agent was running, so nothing was tested.";

export async function endDrill(tx: Tx, drill: Row.Drill, all: Seen[], reach: Reach, why?: string): Promise<void> {
  const { status, findings } = grade(all, reach, drill.waitSeconds);
  const note = status === "inconclusive" ? NOTHING_TESTED : why;
  await tx.db.drill.updateMany({
    where: { id: drill.id },
    data: { status, note, results: JSON.stringify(all), endedAt: tx.now },
  });
  await tx.db.finding.createMany({
    data: findings.map((finding) => ({ ...finding, id: newId("finding"), drillId: drill.id })),
  });
  tx.changed("drills");

  const atFault = [...new Set(findings.map(({ agent }) => agent))];
  const outcome = [note, atFault.length > 0 && `Look at: ${atFault.join(", ")}.`].filter(Boolean).join(" ");
  record(tx, SYSTEM, `drill.${status}`, scopeName(drill), { reason: outcome || null, detail: { drill_id: drill.id } });
  await alertDeciders(tx, {
    title: `Drill ${status}: ${scopeName(drill)}`,
    body: outcome || "Every agent that was running stopped, and started again.",
    path: drillPath(drill),
    tag: drill.id,
  });
}

/** Ends a drill early. Nobody is blamed for a step that was cut short. */
export async function interruptDrill(tx: Tx, drill: Row.Drill, why: string): Promise<void> {
  if (drill.resumedAt === null) await liftOwnHold(tx, drill, "The drill ended early.");
  await endDrill(tx, drill, seenIn(drill), drill.resumedAt === null ? "pause" : "confirm", why);
}
