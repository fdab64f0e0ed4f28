import { nothing } from "@/lib/contracts/fields";
import { twoStepStatus } from "@/lib/contracts/two-step";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { findPerson } from "./person";
import { recoveryHashesOf } from "./second-step";

export const readTwoStep = verb({
  does: "see two-step sign-in",
  right: "own_account",
  input: nothing,
  output: twoStepStatus,
  async run(actor) {
    const person = await findPerson(reader(), actor.id);
    return {
      on: person.totpSecret !== null,
      required: person.isTwoStepRequired,
      recovery_codes_left: recoveryHashesOf(person).length,
    };
  },
});
