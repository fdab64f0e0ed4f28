import { DONE, done } from "@/lib/contracts/fields";
import { requireTwoStepInput } from "@/lib/contracts/two-step";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findPerson } from "./person";
import { twoStepIsOff } from "./two-step";

export const requireTwoStep = verb({
  does: "require two-step sign-in",
  right: "manage_owners",
  input: requireTwoStepInput,
  output: done,
  run: (actor, { required }) =>
    write(async (tx) => {
      const owner = await findPerson(tx.db, actor.id);
      if (owner.isTwoStepRequired === required) return DONE;
      if (!owner.totpSecret) throw twoStepIsOff();
      await tx.db.person.updateMany({ data: { isTwoStepRequired: required } });
      record(tx, actor, "settings.changed", "two_step_required", { detail: { from: !required, to: required } });
      return DONE;
    }),
});
