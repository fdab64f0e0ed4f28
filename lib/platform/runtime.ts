import type { Config } from "./config";
import type { Prisma, PrismaClient } from "./generated/sqlite/client";
import type { Sql } from "./plain-sql";
import { processState } from "./process-state";

export type * as Row from "./generated/sqlite/browser";
export type { Prisma };

/** Both providers' clients come from one schema, so one type serves both. */
export type Db = Prisma.TransactionClient;

export interface Database {
  /** Whether other processes may write to it too. */
  isShared: boolean;
  /** For the writer alone. */
  writer: PrismaClient;
  /** Runs in the writer's open transaction. */
  sql: Sql;
  /** Where it is shared: for the one read that every request pays for. */
  readersSql?: Sql;
  reader: Db;
  scanner: Db;
  close(): Promise<void>;
}

interface Runtime {
  config: Config;
  secret: string;
  database: Database;
}

const current = processState<{ runtime?: Runtime }>("runtime", () => ({}));

export function setRuntime(opened: Runtime): void {
  current.runtime = opened;
}

export function runtime(): Runtime {
  if (!current.runtime) throw new Error("Allstop's own server is not running. Start it with `npm start`.");
  return current.runtime;
}

/** For lookups by key, which are always quick. */
export const reader = () => runtime().database.reader;

/** For lists, counts and searches. However long they take, they delay neither the flag nor a pause. */
export const scanner = () => runtime().database.scanner;

/** An address for links that leave the server. Never built from a request's Host header. */
export const linkTo = (path: string) => runtime().config.url + path;
