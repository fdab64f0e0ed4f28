// Copies every table between SQLite and PostgreSQL, a few rows at a time, and reads each back to check it.
import { hash } from "node:crypto";
import type Sqlite from "better-sqlite3";
import pg from "pg";
import { type Table, tablesOf } from "./sqlite-file";
import { StartupError } from "./startup-error";

export type Report = (line: string) => void;
type Values = unknown[];

const BATCH_CHARACTERS = 2_000_000;
const REPORT_EVERY = 100_000;

const rowsInWords = (count: number) => `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;

/** A digest of rows that does not depend on their order, since the two databases sort text differently. */
class Tally {
  rows = 0;
  private digest = 0n;

  constructor(
    private readonly table: Table,
    private readonly doing: string,
    private readonly report: Report,
  ) {}

  add(values: Values): void {
    this.digest += BigInt(`0x${hash("sha256", JSON.stringify(values))}`);
    this.rows += 1;
    if (this.rows % REPORT_EVERY === 0) this.report(`${this.table.name}: ${this.doing}, ${rowsInWords(this.rows)}`);
  }

  confirm(copy: Tally): void {
    const { name } = this.table;
    if (copy.digest !== this.digest) {
      const counts = `${rowsInWords(this.rows)} went in, and ${rowsInWords(copy.rows)} came back`;
      throw new StartupError(
        `The copy of the table ${name} differs from the original: ${counts}. Nothing was changed.`,
      );
    }
    if (this.rows > 0) this.report(`${name}: ${rowsInWords(this.rows)} copied and verified`);
  }
}

const rowsInSqlite = (sqlite: Sqlite.Database, { select }: Table) =>
  sqlite.prepare(select).raw().iterate() as Iterable<Values>;

/** Rows are handed over as they arrive, and as SQLite holds them: with 1 and 0 for true and false. */
function scanPostgres(client: pg.Client, { select }: Table, take: (values: Values) => void): Promise<void> {
  const config: pg.QueryArrayConfig = { text: select, rowMode: "array" };
  return new Promise((resolve, reject) => {
    let hasFailed = false;
    const query = new pg.Query<Values>(config).on("error", reject).on("end", () => resolve());
    client.query(query).on("row", (values) => {
      try {
        if (!hasFailed) take(values.map((value) => (typeof value === "boolean" ? Number(value) : value)));
      } catch (error) {
        hasFailed = true;
        reject(error);
      }
    });
  });
}

/** Replaces what the tables held. Call it inside a transaction. */
export async function copyToPostgres(sqlite: Sqlite.Database, client: pg.Client, report: Report): Promise<void> {
  const tables = tablesOf(sqlite);
  const names = tables.map(({ name }) => `"${name}"`).join(", ");
  await client.query(`TRUNCATE ${names}`);

  for (const table of tables) {
    const insert = `INSERT INTO "${table.name}" SELECT * FROM json_populate_recordset(NULL::"${table.name}", $1)`;
    const [sent, stored] = [new Tally(table, "copying", report), new Tally(table, "verifying", report)];
    let batch = "";
    async function flush() {
      await client.query(insert, [`[${batch.slice(1)}]`]);
      batch = "";
    }
    for (const values of rowsInSqlite(sqlite, table)) {
      sent.add(values);
      batch += `,${JSON.stringify(Object.fromEntries(table.columns.map((column, at) => [column, values[at]])))}`;
      if (batch.length >= BATCH_CHARACTERS) await flush();
    }
    await flush();
    await scanPostgres(client, table, (values) => stored.add(values));
    sent.confirm(stored);
  }
  // Without statistics, the first queries would be planned as if the tables were empty.
  await client.query(`ANALYZE ${names}`);
}

/** Fills empty tables. Call it inside a transaction on each side. */
export async function copyToSqlite(client: pg.Client, sqlite: Sqlite.Database, report: Report): Promise<void> {
  for (const table of tablesOf(sqlite)) {
    const insert = sqlite.prepare(`INSERT INTO "${table.name}" VALUES (${table.columns.map(() => "?")})`);
    const [sent, stored] = [new Tally(table, "copying", report), new Tally(table, "verifying", report)];
    await scanPostgres(client, table, (values) => {
      sent.add(values);
      insert.run(values);
    });
    for (const values of rowsInSqlite(sqlite, table)) stored.add(values);
    sent.confirm(stored);
  }
}
