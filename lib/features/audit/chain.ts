import { sign } from "@/lib/platform/crypto";
import { readFact } from "@/lib/platform/facts";
import { insertRows, type Sql } from "@/lib/platform/plain-sql";
import type { Db, Row } from "@/lib/platform/runtime";

export interface Link {
  seq: number;
  hash: string;
}

export const GENESIS: Link = { seq: 0, hash: "" };
const HEAD = "audit_head";

export type Signed = Omit<Row.AuditEntry, "hash" | "search">;

export const hashOf = (
  previousHash: string,
  { seq, at, actorKind, actorName, event, subject, reason, detail }: Signed,
) => sign("audit", [previousHash, seq, at, actorKind, actorName, event, subject, reason, detail]);

/** The head is kept apart, and signed, so that cutting entries off the end shows too. */
export async function saveHead(sql: Sql, { seq, hash }: Link): Promise<void> {
  const head = { name: HEAD, value: `${seq}:${hash}:${sign(HEAD, [seq, hash])}` };
  await insertRows(sql, "Fact", [head], ' ON CONFLICT ("name") DO UPDATE SET "value" = excluded."value"');
}

/** Undefined when it is missing or forged. */
export async function readHead(db: Db): Promise<Link | undefined> {
  const [seq, hash = "", signature] = (await readFact(db, HEAD))?.split(":") ?? [];
  return signature === sign(HEAD, [Number(seq), hash]) ? { seq: Number(seq), hash } : undefined;
}

export async function lastSeq(db: Db): Promise<number> {
  return (await db.auditEntry.findFirst({ orderBy: { seq: "desc" }, select: { seq: true } }))?.seq ?? 0;
}
