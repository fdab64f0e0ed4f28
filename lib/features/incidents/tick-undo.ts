import { effect, tickUndoInput } from "@/lib/contracts/incidents";
import { record } from "../audit/record";
import { auditDetail } from "../calls/release";
import { verb } from "../verb";
import { alreadySent, changeStep } from "./undo-step";

export const tickUndo = verb({
  does: "tick off undos",
  right: "respond",
  input: tickUndoInput,
  output: effect,
  run: (actor, { undone, ...target }) =>
    changeStep(actor, target, async (tx, call, step, item) => {
      if (item) throw alreadySent(item);
      if (undone === Boolean(step?.doneAt)) return undefined;
      const detail = { ...auditDetail(call), hold_id: target.id };
      record(tx, actor, undone ? "incident.undo_ticked" : "incident.undo_unticked", call.agent, { detail });
      return undone ? { doneBy: actor.email, doneAt: tx.now } : { doneBy: null, doneAt: null };
    }),
});
