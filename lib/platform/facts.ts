// Single values that the server keeps for itself, by name.
import type { Db } from "./runtime";

export const readFact = async (db: Db, name: string): Promise<string | undefined> =>
  (await db.fact.findUnique({ where: { name } }))?.value;

/** Undefined removes it. */
export async function saveFact(db: Db, name: string, value: string | undefined): Promise<void> {
  if (value === undefined) await db.fact.deleteMany({ where: { name } });
  else await db.fact.upsert({ where: { name }, create: { name, value }, update: { value } });
}
