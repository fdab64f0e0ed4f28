import type { PersonActor } from "@/lib/contracts/actor";
import type { Proof } from "@/lib/contracts/two-step";
import { invalidField } from "@/lib/platform/refusal";
import { type Row, reader } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import { isPassword, passwordGuesses } from "./passwords";
import { findPerson } from "./person";
import { afterSecondStep } from "./second-step";

/** `field` is the password's name in the request. The caller forgives the guess once its work is done. */
export async function checkOwnPassword(actor: PersonActor, password: string, field: string): Promise<Row.Person> {
  await passwordGuesses.spend(actor.email);
  const person = await findPerson(reader(), actor.id);
  if (!(await isPassword(password, person.passwordHash))) throw invalidField(field, "is not your password", 422);
  return person;
}

/** Asks all that a sign-in would, so that a borrowed device or a leaked token cannot change the second step. */
export async function afterProof<Result>(
  actor: PersonActor,
  { password, code }: Proof,
  work: (tx: Tx, person: Row.Person) => Promise<Result>,
): Promise<Result> {
  const result = await afterSecondStep(await checkOwnPassword(actor, password, "password"), code, work);
  await passwordGuesses.forgive(actor.email);
  return result;
}
