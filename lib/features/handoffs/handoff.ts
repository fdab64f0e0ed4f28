import { SYSTEM } from "@/lib/contracts/actor";
import { toSeconds } from "@/lib/contracts/fields";
import type { Handoff, HandoffReason, HandoffStatus } from "@/lib/contracts/handoffs";
import { newId } from "@/lib/platform/crypto";
import { notFound } from "@/lib/platform/refusal";
import type { Db, Row } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import { record } from "../audit/record";

const step = (by: string | null, at: number | null) => (by && at ? { by, at: toSeconds(at) } : undefined);

export const handoffView = (row: Row.Handoff): Handoff => ({
  id: row.id,
  agent: row.agent,
  session_id: row.sessionId,
  reasons: JSON.parse(row.reasons),
  status: row.status as HandoffStatus,
  opened_at: toSeconds(row.openedAt),
  picked_up: step(row.pickedUpBy, row.pickedUpAt),
  closed: step(row.closedBy, row.closedAt),
});

export async function findHandoff(db: Db, id: string): Promise<Row.Handoff> {
  const row = await db.handoff.findUnique({ where: { id } });
  if (!row) throw notFound("such hand-off");
  return row;
}

/** Opens a conversation's one hand-off, opens it again, or adds to its reasons. */
export async function handOff(
  tx: Tx,
  conversation: Pick<Row.Handoff, "agent" | "sessionId">,
  earlier: Row.Handoff | undefined,
  reasons: HandoffReason[],
): Promise<Row.Handoff> {
  if (earlier && earlier.status !== "closed") {
    const all = JSON.stringify([...new Set([...handoffView(earlier).reasons, ...reasons])]);
    if (all === earlier.reasons) return earlier;
    tx.changed("handoffs");
    return tx.db.handoff.update({ where: { id: earlier.id }, data: { reasons: all } });
  }

  const place = newId("handoff");
  const id = earlier?.id ?? place;
  const untouched = { announced: false, pickedUpBy: null, pickedUpAt: null, closedBy: null, closedAt: null };
  const opened = { ...untouched, place, status: "waiting", reasons: JSON.stringify(reasons), openedAt: tx.now };
  tx.changed("handoffs");
  record(tx, SYSTEM, "handoff.opened", conversation.agent, { detail: { handoff_id: id, reasons } });
  return tx.db.handoff.upsert({ where: { id }, create: { id, ...conversation, ...opened }, update: opened });
}
