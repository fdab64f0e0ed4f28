import type { Row } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import type { Run } from "./run";

const MOST_EVENTS = 1000;
const MOST_SIZE = 4 * 1024 * 1024;
/** About what an event takes without its artifacts. */
const EVENT_SIZE = 300;

export type EventKind = "claim" | "checkpoint" | "lapse" | "finish";

interface NewEvent extends Partial<Pick<Row.RunEvent, "digest" | "artifacts">> {
  kind: EventKind;
}

/** A checkpoint is never refused for want of room. The oldest events make way. */
async function makeRoom(tx: Tx, run: Run): Promise<Pick<Run, "dropped" | "size">> {
  let { dropped, size } = run;
  while (size > MOST_SIZE || run.eventCount - dropped > MOST_EVENTS) {
    dropped += 1;
    const where = { runId_seq: { runId: run.id, seq: dropped } };
    size -= (await tx.db.runEvent.delete({ where, select: { size: true } })).size;
  }
  return { dropped, size };
}

/** Changes a run, and adds the change to its timeline. */
export async function advanceRun(
  tx: Tx,
  before: Run,
  event: NewEvent,
  change: Partial<Run & Pick<Row.Run, "payload">>,
): Promise<Run> {
  const size = EVENT_SIZE + (event.artifacts?.length ?? 0);
  const run = { ...before, ...change, eventCount: before.eventCount + 1, size: before.size + size };
  const { id: runId, eventCount, status, claims: claim, instance, step } = run;
  await tx.db.runEvent.createMany({
    data: { ...event, runId, seq: eventCount, status, claim, instance, step, size, at: tx.now },
  });

  const letGoAt = status === "running" ? null : tx.now;
  const data = { ...change, ...(await makeRoom(tx, run)), eventCount, letGoAt, updatedAt: tx.now };
  await tx.db.run.updateMany({ where: { id: runId }, data });
  tx.changed("runs");
  return { ...run, ...data };
}
