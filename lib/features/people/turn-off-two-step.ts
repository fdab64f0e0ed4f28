import { done } from "@/lib/contracts/fields";
import { proofInput } from "@/lib/contracts/two-step";
import { Refusal } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { afterProof } from "./prove-person";
import { turnOffIn } from "./two-step";

export const turnOffTwoStep = verb({
  does: "turn two-step sign-in off",
  right: "own_account",
  input: proofInput,
  output: done,
  run: (actor, proof) =>
    afterProof(actor, proof, (tx, person) => {
      if (person.isTwoStepRequired) {
        throw new Refusal(409, "two_step_required", "An owner requires two-step sign-in, so it cannot be turned off.");
      }
      return turnOffIn(tx, actor, person);
    }),
});
