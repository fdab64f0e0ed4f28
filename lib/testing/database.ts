import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

async function administer(cluster, statement) {
  const connection = new pg.Client(cluster);
  await connection.connect();
  await connection.query(statement).finally(() => connection.end());
}

/** The variables for an empty store: SQLite, or a new database in a PostgreSQL cluster if one is given. */
export async function emptyStore(cluster = process.env.TEST_POSTGRES) {
  const folder = mkdtempSync(join(tmpdir(), "allstop-"));
  const name = `allstop_${randomUUID().replaceAll("-", "")}`;
  if (cluster) await administer(cluster, `CREATE DATABASE ${name}`);
  return {
    env: {
      ALLSTOP_DATA_DIR: folder,
      DATABASE_URL: cluster ? new URL(`/${name}`, cluster).href : "",
      ALLSTOP_SECRET: cluster ? randomUUID() : "",
    },
    async remove() {
      rmSync(folder, { recursive: true, force: true });
      if (cluster) await administer(cluster, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
