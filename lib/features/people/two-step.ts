import type { PersonActor } from "@/lib/contracts/actor";
import { DONE } from "@/lib/contracts/fields";
import { sign } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import type { Row } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { TWO_STEP_OFF } from "./second-step";

export const twoStepIsOff = () => new Refusal(409, "two_step_off", "Set up two-step sign-in for yourself first.");

export async function turnOffIn(tx: Tx, actor: PersonActor, person: Row.Person) {
  if (person.totpSecret) {
    await tx.db.person.update({ where: { id: person.id }, data: TWO_STEP_OFF });
    record(tx, actor, "person.two_step_off", person.email);
  }
  return DONE;
}

/** Signed over the present password and secret, so that using it spends it, and a set-up left half done changes nothing. */
export const ticketFor = ({ id, passwordHash, totpSecret }: Row.Person, secret: string, expiresAt: number) =>
  `${secret}.${expiresAt}.${sign("two-step", [id, passwordHash, totpSecret, secret, expiresAt])}`;
