// Prisma compiles each `createMany` anew, which costs several times what the rest of an allowed call does. So the
// few statements that every call or pause waits for go straight to the driver, in SQL that both databases understand.
import type { Prisma } from "./generated/sqlite/client";

type SqlValue = string | number | boolean | null;

/** Runs one statement, with a `?` for each value. Returns its rows, if it has any. */
export type Sql = <Found>(text: string, values?: SqlValue[]) => Promise<Found[]>;

type RowOf<Model extends Prisma.ModelName> = Prisma.TypeMap["model"][Model]["payload"]["scalars"];

/** Keeps a statement well below either database's limit on values. */
const ROWS_AT_ONCE = 64;

export const placeholders = (count: number) => `(${"?,".repeat(count).slice(0, -1)})`;

export async function insertRows<Model extends Prisma.ModelName>(
  sql: Sql,
  model: Model,
  rows: RowOf<Model>[],
  onConflict = "",
) {
  for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
    const some = rows.slice(from, from + ROWS_AT_ONCE) as Record<string, SqlValue>[];
    const columns = Object.keys(some[0] ?? {}).filter((column) => some.some((row) => row[column] !== null));
    const values: SqlValue[] = [];
    for (const row of some) for (const column of columns) values.push(row[column] ?? null);
    const tuples = `${placeholders(columns.length)},`.repeat(some.length).slice(0, -1);
    await sql(`INSERT INTO "${model}" ("${columns.join('","')}") VALUES ${tuples}${onConflict}`, values);
  }
}

/** Named as Prisma names a driver's errors, so that it too is answered with 503. */
export const driverError = (message: string) => Object.assign(new Error(message), { name: "DriverAdapterError" });

/** A transaction that has timed out is gone, and what followed it would be committed on its own. */
export const outsideTransaction = () => driverError("The writer has no open transaction.");
