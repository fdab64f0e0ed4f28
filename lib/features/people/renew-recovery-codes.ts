import { proofInput, recoveryCodes } from "@/lib/contracts/two-step";
import { record } from "../audit/record";
import { verb } from "../verb";
import { afterProof } from "./prove-person";
import { newRecoveryCodes } from "./second-step";
import { twoStepIsOff } from "./two-step";

export const renewRecoveryCodes = verb({
  does: "make recovery codes",
  right: "own_account",
  input: proofInput,
  output: recoveryCodes,
  run: (actor, proof) =>
    afterProof(actor, proof, async (tx, person) => {
      if (!person.totpSecret) throw twoStepIsOff();
      const { codes, recoveryHashes } = newRecoveryCodes(person);
      await tx.db.person.update({ where: { id: person.id }, data: { recoveryHashes } });
      record(tx, actor, "person.recovery_codes_made", person.email);
      return { recovery_codes: codes };
    }),
});
