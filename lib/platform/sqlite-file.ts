// An SQLite file handled directly, for the work that Prisma cannot do.
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import type { Config } from "./config";
import { type LockedConnection, MIGRATION_TABLE } from "./migrate";

export const sqliteMigrations = ({ root }: Config) => join(root, "prisma/migrations/sqlite");

export async function withSqlite<Result>(
  file: string,
  work: (sqlite: Sqlite.Database) => Result | Promise<Result>,
  options?: Sqlite.Options,
): Promise<Result> {
  const sqlite = new Sqlite(file, options);
  try {
    return await work(sqlite);
  } finally {
    sqlite.close();
  }
}

export const connectionOf = (sqlite: Sqlite.Database): LockedConnection => ({
  run: (script) => sqlite.exec(script),
  rows: (query) => sqlite.prepare(query).all(),
});

export const hasTable = (sqlite: Sqlite.Database, name: string) =>
  sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?").get(name) !== undefined;

export interface Table {
  name: string;
  columns: string[];
  /** Reads every row, on either database. */
  select: string;
}

/** The tables that hold data, as the file itself describes them, each after those that it refers to. */
export function tablesOf(sqlite: Sqlite.Database): Table[] {
  const list = (query: string, value: string) => sqlite.prepare(query).pluck().all(value) as string[];
  const ordered = new Set<string>();
  function add(name: string): void {
    const parents = list('SELECT "table" FROM pragma_foreign_key_list(?)', name);
    for (const parent of parents) if (parent !== name) add(parent);
    ordered.add(name);
  }
  const all = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name != ?";
  for (const name of list(all, MIGRATION_TABLE)) add(name);

  return [...ordered].map((name) => {
    const columns = list("SELECT name FROM pragma_table_info(?)", name);
    return { name, columns, select: `SELECT "${columns.join('", "')}" FROM "${name}"` };
  });
}
