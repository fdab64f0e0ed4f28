// Real servers and commands for one test, which are gone when it ends.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { expect, onTestFinished, vi } from "vitest";
import { emptyStore } from "./database";
import { freePort } from "./outside";
import { startServer } from "./server-process";

// Each such test starts several processes.
vi.setConfig({ testTimeout: 180_000 });

/** Pass "" for SQLite, also where the tests are running on PostgreSQL. */
export async function newStore(...cluster) {
  const store = await emptyStore(...cluster);
  onTestFinished(store.remove);
  return store.env;
}

export async function started(env) {
  const server = await startServer(env);
  onTestFinished(() => server.stop("SIGKILL"));
  return server;
}

/** Runs one of the built programs, such as "backup", to its end. */
const run = async (program, env, ...args) =>
  promisify(execFile)(process.execPath, [`dist/${program}.js`, ...args], {
    env: { ...process.env, NODE_ENV: "production", PORT: `${await freePort()}`, ...env },
  }).catch((failure) => failure);

export async function outputOf(program, env, ...args) {
  const { code, stdout, stderr } = await run(program, env, ...args);
  expect([code, stderr]).toEqual([undefined, ""]);
  return stdout;
}

/** The one line with which a program refuses. */
export async function complaintOf(program, env, ...args) {
  const { code, stderr } = await run(program, env, ...args);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Allstop: .*\n$/)]);
  return stderr;
}

/** One statement on a store's database, behind Allstop's back. */
export async function query(env, statement) {
  if (env.DATABASE_URL) {
    const connection = new pg.Client(env.DATABASE_URL);
    await connection.connect();
    return (await connection.query(statement).finally(() => connection.end())).rows;
  }
  const sqlite = new Sqlite(`${env.ALLSTOP_DATA_DIR}/allstop.db`);
  try {
    const prepared = sqlite.prepare(statement);
    return prepared.reader ? prepared.all() : prepared.run();
  } finally {
    sqlite.close();
  }
}
