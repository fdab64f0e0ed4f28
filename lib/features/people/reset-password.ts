import { resetPasswordInput, welcome } from "@/lib/contracts/people";
import { HOUR, now } from "@/lib/platform/clock";
import { isSameSecret, sign } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import { linkTo, type Row, reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { replacePassword } from "./change-password";
import { actorOf } from "./person";
import { turnOffIn } from "./two-step";

const WITH_TWO_STEP = "two-step";

/** Signed over the present password's hash, so that using it spends it and making it writes nothing. */
function resetCode(person: Row.Person, expiresAt: number, lostPhone: boolean): string {
  const terms = [person.id, expiresAt, lostPhone ? WITH_TWO_STEP : "password"];
  return [...terms, sign("password-reset", [terms, person.passwordHash])].join(".");
}

/** For the server's shell only: whoever can read the secret may do this. `lostPhone` also turns two-step sign-in off. */
export async function passwordResetLink(email: string, { lostPhone = false } = {}): Promise<string | undefined> {
  const person = await reader().person.findUnique({ where: { email: email.trim().toLowerCase() } });
  return person ? linkTo(`/reset-password?code=${resetCode(person, now() + HOUR, lostPhone)}`) : undefined;
}

export const resetPassword = verb({
  does: "reset a password",
  right: "public",
  input: resetPasswordInput,
  output: welcome,
  async run(_actor, { code, password }) {
    const [id, expiresAt, scope] = code.split(".");
    const lostPhone = scope === WITH_TWO_STEP;
    const person = await reader().person.findUnique({ where: { id } });
    if (!person || !isSameSecret(code, resetCode(person, Number(expiresAt), lostPhone)) || Number(expiresAt) <= now()) {
      throw new Refusal(403, "wrong_code", "This link was used or has expired. Run `npm run reset-password` again.");
    }
    const actor = actorOf(person, "web");
    await replacePassword(actor, person, password, async (tx) => lostPhone && turnOffIn(tx, actor, person));
    return { email: person.email };
  },
});
