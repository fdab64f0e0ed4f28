import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { StartupError } from "./startup-error";

/** To migrate, it must be inside a transaction that no other process can enter. */
export interface LockedConnection {
  run(script: string): unknown;
  rows(query: string): unknown[] | Promise<unknown[]>;
}

export const MIGRATION_TABLE = "Migration";

export async function appliedMigrations(connection: Pick<LockedConnection, "rows">): Promise<string[]> {
  const rows = (await connection.rows(`SELECT "name" FROM "${MIGRATION_TABLE}"`)) as { name: string }[];
  return rows.map((row) => row.name).sort();
}

export function missingMigrations(folder: string, applied: string[]): string[] {
  const known = readdirSync(folder)
    .filter((name) => /^\w+\.sql$/.test(name))
    .sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) throw new StartupError(`The database was written by a newer Allstop (${unknown}). Upgrade this one.`);
  return known.filter((name) => !applied.includes(name));
}

/** Brings a database up to date or, with `only`, to the version that those migrations make. */
export async function migrate(folder: string, connection: LockedConnection, only?: string[]): Promise<void> {
  await connection.run(`CREATE TABLE IF NOT EXISTS "${MIGRATION_TABLE}" ("name" TEXT NOT NULL PRIMARY KEY)`);
  for (const name of missingMigrations(folder, await appliedMigrations(connection))) {
    if (only && !only.includes(name)) continue;
    await connection.run(readFileSync(join(folder, name), "utf8"));
    await connection.run(`INSERT INTO "${MIGRATION_TABLE}" ("name") VALUES ('${name}')`);
  }
}
