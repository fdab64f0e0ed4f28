import { effect, sendUndoInput } from "@/lib/contracts/incidents";
import { Refusal } from "@/lib/platform/refusal";
import { record } from "../audit/record";
import { auditDetail } from "../calls/release";
import { queueUndo } from "../outbox/queue-undo";
import { verb } from "../verb";
import { requestIn, undoOf } from "./effect-view";
import { alreadySent, changeStep } from "./undo-step";

export const sendUndo = verb({
  does: "send undos",
  right: "decide",
  input: sendUndoInput,
  output: effect,
  run: (actor, { target_url: shownUrl, ...target }) =>
    changeStep(actor, target, async (tx, call, step, earlier) => {
      if (earlier) throw alreadySent(earlier);
      if (step?.doneBy) throw new Refusal(409, "already_undone", `${step.doneBy} has marked this call as undone.`);
      const request = requestIn(undoOf(call));
      if (!request) throw new Refusal(409, "not_sendable", "This call has no undo for the outbox. Undo it by hand.");
      const item = await queueUndo(tx, actor, call, request, step?.itemId ?? undefined);
      if (shownUrl && shownUrl !== item.targetUrl) {
        throw new Refusal(409, "destination_changed", "Its destination has a new address. Look at the undo again.");
      }
      const detail = { ...auditDetail(item), undoes: call.id, hold_id: target.id };
      record(tx, actor, "incident.undo_sent", call.agent, { detail });
      return { itemId: item.id };
    }),
});
