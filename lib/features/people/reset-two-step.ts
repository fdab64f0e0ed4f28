import { z } from "zod";
import { done, id } from "@/lib/contracts/fields";
import { Refusal } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { changePerson } from "./person-change";
import { turnOffIn } from "./two-step";

/** For a colleague who has lost both the phone and the recovery codes. */
export const resetTwoStep = verb({
  does: "reset two-step sign-in",
  right: "manage_people",
  input: z.object({ id }),
  output: done,
  async run(actor, { id }) {
    if (id === actor.id) {
      throw new Refusal(409, "own_two_step", "Turning your own off takes your password and a code, or someone else.");
    }
    return changePerson(actor, id, (tx, person) => turnOffIn(tx, actor, person));
  },
});
