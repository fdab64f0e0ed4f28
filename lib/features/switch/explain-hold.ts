import { DONE, done } from "@/lib/contracts/fields";
import { explainHoldInput } from "@/lib/contracts/switch";
import { notFound, Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { scopeName } from "./holds";

/** A pause never waits for its reason, so the reason can follow. */
export const explainHold = verb({
  does: "give a hold its reason",
  right: "respond",
  input: explainHoldInput,
  output: done,
  run: (actor, { id, reason }) =>
    write(async (tx) => {
      const hold = await tx.db.hold.findUnique({ where: { id }, omit: { roster: true } });
      if (!hold) throw notFound("such hold");
      if (hold.reason === reason) return DONE;
      if (hold.reason) throw new Refusal(409, "has_reason", `This hold already has a reason: ${hold.reason}`);
      await tx.db.hold.updateMany({ where: { id }, data: { reason } });
      tx.changed("holds");
      record(tx, actor, "switch.explained", scopeName(hold), { reason, detail: { hold_id: id } });
      return DONE;
    }),
});
