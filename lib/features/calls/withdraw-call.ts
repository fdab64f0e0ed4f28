import { actionStatus, actionTarget } from "@/lib/contracts/calls";
import { verb } from "../verb";
import { isOpen, wasReleased } from "./call";
import { CLOSED } from "./change";
import { changeOwnCall, notNow } from "./own-call";
import { alreadyReleased } from "./propose-call";

export const withdrawCall = verb({
  does: "withdraw actions",
  right: "act",
  input: actionTarget,
  output: actionStatus,
  run: (actor, { id }) =>
    changeOwnCall(actor, id, async (call, { db }) => {
      if (wasReleased(call)) throw alreadyReleased(call);
      if (await db.undoStep.count({ where: { itemId: id } }))
        throw notNow(call, "not_yours_to_withdraw", "A person sent this undo.");
      return isOpen(call) ? { ...CLOSED, state: "withdrawn" } : undefined;
    }),
});
