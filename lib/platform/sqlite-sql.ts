import type Sqlite from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { outsideTransaction, type Sql } from "./plain-sql";

/** Plain SQL on the connection that Prisma's writer uses. */
export function sqliteSql(writersConnection: () => Sqlite.Database | undefined): Sql {
  const statements = new LRUCache<string, Sqlite.Statement>({ max: 300 });

  return async <Found>(text: string, values: unknown[] = []) => {
    const connection = writersConnection();
    if (!connection?.inTransaction) throw outsideTransaction();
    let statement = statements.get(text);
    if (!statement) {
      statement = connection.prepare(text).safeIntegers(false);
      statements.set(text, statement);
    }
    const bound = values.map((value) => (typeof value === "boolean" ? Number(value) : value));
    if (statement.reader) return statement.all(...bound) as Found[];
    statement.run(...bound);
    return [];
  };
}
