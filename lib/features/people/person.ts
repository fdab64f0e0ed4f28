import type { PersonActor } from "@/lib/contracts/actor";
import type { Person } from "@/lib/contracts/people";
import { may, type Role } from "@/lib/contracts/roles";
import { newId, newToken, sha256 } from "@/lib/platform/crypto";
import { notFound, Refusal } from "@/lib/platform/refusal";
import type { Db, Row } from "@/lib/platform/runtime";
import type { Tx } from "@/lib/platform/writer";
import { record } from "../audit/record";

export const personView = ({ id, name, email, role }: Row.Person): Person => ({ id, name, email, role: role as Role });

export const actorOf = (person: Row.Person, channel: PersonActor["channel"], credentialId = ""): PersonActor => ({
  kind: "person",
  ...personView(person),
  ...(person.isTwoStepRequired && !person.totpSecret && { role: "viewer", withheldRole: person.role as Role }),
  channel,
  credentialId,
});

export async function findPerson(db: Db, id: string): Promise<Row.Person> {
  const person = await db.person.findUnique({ where: { id } });
  if (!person) throw notFound("such person");
  return person;
}

/** The right that it takes to give a role, or to touch someone who has it. */
export const mayManage = (manager: { role: string }, role: string) =>
  may(manager.role as Role, role === "owner" ? "manage_owners" : "manage_people");

export async function keepAnOwner(db: Db, leaving: Row.Person): Promise<void> {
  if (leaving.role !== "owner" || (await db.person.count({ where: { role: "owner" } })) > 1) return;
  throw new Refusal(409, "last_owner", `${leaving.email} is the only owner. Make someone else an owner first.`);
}

const TOKEN_PREFIXES = { personal_token: "asu", pause_token: "asp" };

export async function addToken(tx: Tx, person: PersonActor, kind: keyof typeof TOKEN_PREFIXES, name: string) {
  const [id, token] = [newId("cred"), newToken(TOKEN_PREFIXES[kind])];
  await tx.db.credential.create({
    data: { id, kind, name, tokenHash: sha256(token), personId: person.id, createdAt: tx.now },
  });
  record(tx, person, "access.token_created", name, { detail: { kind } });
  return { id, token };
}

type Details = Pick<Row.Person, "name" | "email" | "role" | "passwordHash">;

export async function addPerson(tx: Tx, details: Details, wantsToken: boolean) {
  const policy = await tx.db.person.findFirst({ select: { isTwoStepRequired: true } });
  const row = await tx.db.person.create({ data: { ...details, ...policy, id: newId("per"), createdAt: tx.now } });
  const person = actorOf(row, wantsToken ? "api" : "web");
  record(tx, person, "person.joined", row.role);
  const token = wantsToken ? (await addToken(tx, person, "personal_token", "First token")).token : undefined;
  return { email: person.email, token };
}
