import { signatureOf } from "@/lib/contracts/actor";
import { handoff, pickUpInput } from "@/lib/contracts/handoffs";
import { relativeTime } from "@/lib/platform/clock";
import { Refusal } from "@/lib/platform/refusal";
import type { Row } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findHandoff, handoffView } from "./handoff";

const already = ({ status }: Row.Handoff, done: string, by: string | null, at: number) =>
  new Refusal(409, `already_${status}`, `Already ${done} by ${by}, ${relativeTime(at)}.`, { current_status: status });

export const pickUpHandoff = verb({
  does: "pick up hand-offs",
  right: "respond",
  input: pickUpInput,
  output: handoff,
  run: (actor, { id, take_over }) =>
    write(async (tx) => {
      const [row, me] = [await findHandoff(tx.db, id), signatureOf(actor)];
      if (row.closedAt) throw already(row, "closed", row.closedBy, row.closedAt);
      if (row.pickedUpBy === me) return handoffView(row);
      if (row.pickedUpAt && !take_over) throw already(row, "picked up", row.pickedUpBy, row.pickedUpAt);

      tx.changed("handoffs");
      record(tx, actor, "handoff.picked_up", row.agent, {
        detail: { handoff_id: id, from: row.pickedUpBy ?? undefined },
      });
      // The user's wait ended when the first person came.
      const data = { status: "picked_up", pickedUpBy: me, pickedUpAt: row.pickedUpAt ?? tx.now, announced: true };
      return handoffView(await tx.db.handoff.update({ where: { id }, data }));
    }),
});
