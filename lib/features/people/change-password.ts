import type { PersonActor } from "@/lib/contracts/actor";
import { DONE, done } from "@/lib/contracts/fields";
import { changePasswordInput } from "@/lib/contracts/people";
import type { Row } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { hashPassword, passwordChanged, passwordGuesses } from "./passwords";
import { checkOwnPassword } from "./prove-person";
import { NO_WRONG_CODES } from "./second-step";

/** Signs out every other device, since whoever knew the old password may have one. */
export async function replacePassword(
  actor: PersonActor,
  before: Row.Person,
  password: string,
  also?: (tx: Tx) => Promise<unknown>,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await write(async (tx) => {
    const where = { id: before.id, passwordHash: before.passwordHash };
    // Whoever guessed at codes did so with the old password.
    if ((await tx.db.person.updateMany({ where, data: { passwordHash, ...NO_WRONG_CODES } })).count === 0) {
      throw passwordChanged();
    }
    await tx.db.credential.deleteMany({
      where: { personId: before.id, kind: "device", id: { not: actor.credentialId } },
    });
    record(tx, actor, "person.password_changed", before.email);
    await also?.(tx);
  });
  await passwordGuesses.forgive(before.email);
}

export const changePassword = verb({
  does: "change a password",
  right: "own_account",
  input: changePasswordInput,
  output: done,
  async run(actor, { current_password, password }) {
    await replacePassword(actor, await checkOwnPassword(actor, current_password, "current_password"), password);
    return DONE;
  },
});
