import type { PersonActor } from "@/lib/contracts/actor";
import type { Row } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { refuse } from "../verb";
import { findPerson, mayManage } from "./person";

/** Checks the person's role in the transaction, since they may have been made an owner a moment ago. */
export async function changePerson<Result extends object>(
  actor: PersonActor,
  personId: string,
  change: (tx: Tx, person: Row.Person) => Promise<Result>,
): Promise<Result> {
  const result = await write(async (tx) => {
    const found = await findPerson(tx.db, personId);
    return mayManage(actor, found.role) ? change(tx, found) : undefined;
  });
  return result ?? refuse(actor, "change or remove an owner");
}

/** Everyone may handle what is their own. `does` completes "You may not ...". */
export async function checkMayHandle(actor: PersonActor, holder: Row.Person, does: string): Promise<void> {
  if (holder.id !== actor.id && !mayManage(actor, holder.role)) await refuse(actor, does);
}

export const checkMayHandleCredentials = (actor: PersonActor, holder: Row.Person) =>
  checkMayHandle(actor, holder, "manage that person's devices or tokens");
