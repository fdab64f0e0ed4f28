import { randomBytes } from "node:crypto";
import { accessSync, appendFileSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import type { Config } from "./config";
import { moveIntoPlace } from "./scratch-folder";
import { StartupError } from "./startup-error";

export const sqliteFile = (config: Config) => join(config.dataDir, "allstop.db");
export const secretFile = (config: Config) => join(config.dataDir, "secret");
const movedFile = (config: Config) => join(config.dataDir, "moved-to-postgres");

/** The files that belong together. The database is first, since without its journal it would lack its last commits. */
export const dataFiles = (config: Config) => [
  ...["", "-wal", "-shm"].map((ending) => sqliteFile(config) + ending),
  secretFile(config),
  movedFile(config),
];

export function markMoved(config: Config): void {
  writeFileSync(movedFile(config), "allstop.db was copied to PostgreSQL, and is no longer used.\n", { flush: true });
}

/** The file that was left behind knows of no later pause, and would release its approvals a second time. */
export function refuseIfMoved(config: Config): void {
  if (!existsSync(movedFile(config))) return;
  throw new StartupError(`The data in ${config.dataDir} was moved to PostgreSQL. Set DATABASE_URL to that database.`);
}

export function requireSqliteData(config: Config): void {
  refuseIfMoved(config);
  if (existsSync(sqliteFile(config))) return;
  throw new StartupError(`There is no Allstop data in ${config.dataDir}. Use the same settings as the server.`);
}

const IGNORED = "\n# Allstop's data\n/allstop.db*\n/secret\n/server.lock\n/backups/\n";

/** By default the folder is inside whichever project the server was started in, and may hold that project's files too. */
function keepOutOfGit(dataDir: string): void {
  const file = join(dataDir, ".gitignore");
  if (!existsSync(file) || !readFileSync(file, "utf8").includes("/allstop.db*"))
    appendFileSync(file, IGNORED, { mode: 0o600 });
}

/** Takes the folder for this process, and returns the way to let it go. */
export function claimDataFolder({ dataDir }: Config): () => void {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
    keepOutOfGit(dataDir);
    // The system drops a file lock when its process dies, so a crash never blocks the next start.
    const lock = new Sqlite(join(dataDir, "server.lock"), { timeout: 1000 });
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => lock.close();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new StartupError(
      code === "SQLITE_BUSY"
        ? `Another Allstop is using ${dataDir}. Stop it, or set ALLSTOP_DATA_DIR to another folder.`
        : `Cannot write to ${dataDir} (${code}). Set ALLSTOP_DATA_DIR to a folder that this user can write to.`,
    );
  }
}

export function readSecret(config: Config): string | undefined {
  return (
    config.secret ?? (existsSync(secretFile(config)) ? readFileSync(secretFile(config), "utf8").trim() : undefined)
  );
}

export function saveSecret(config: Config, secret: string): string {
  const draft = `${secretFile(config)}.new`;
  writeFileSync(draft, `${secret}\n`, { mode: 0o600, flush: true });
  moveIntoPlace(draft, secretFile(config));
  return secret;
}

export const createSecret = (config: Config) => saveSecret(config, randomBytes(32).toString("hex"));
