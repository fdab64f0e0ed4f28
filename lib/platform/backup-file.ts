// A backup is a gzipped SQLite database, whichever database it came from, with one more table for the secret.
import { createReadStream, createWriteStream, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { now } from "./clock";
import type { Config } from "./config";
import type { Report } from "./copy-tables";
import { readSecret, sqliteFile } from "./data-folder";
import { inScratchFolder, moveIntoPlace } from "./scratch-folder";
import { SECRET_CHECK, secretCheckOf, wrongSecret } from "./secret-check";
import { hasTable, withSqlite } from "./sqlite-file";
import { StartupError } from "./startup-error";

interface BackupLabel {
  madeAt: number;
  secret: string | null;
}

export const backupsFolder = ({ dataDir }: Config) => join(dataDir, "backups");

/** The present moment, for the name of a file. */
export const timeInName = () => new Date(now()).toISOString().replace(/:|\.\d+/g, "");

const privateStream = (file: string) => createWriteStream(file, { mode: 0o600, flush: true });

async function takeSnapshot(config: Config, file: string, report: Report): Promise<void> {
  if (config.databaseUrl) return (await import("./postgres-transfer")).saveFromPostgres(config, file, report);
  // One read transaction, which in WAL mode keeps no writer waiting.
  await withSqlite(sqliteFile(config), (live) => live.prepare("VACUUM INTO ?").run(file), { readonly: true });
}

interface BackupOptions {
  report?: Report;
  /** For a database that is about to be replaced, and is better kept without its secret than not at all. */
  mayLackSecret?: boolean;
  /** Nobody asked for it, so a secret that the operator keeps off this disk stays off it. */
  isAutomatic?: boolean;
}

/** The file appears whole or not at all, and only its owner can read it. */
export async function writeBackup(config: Config, file: string, options: BackupOptions = {}): Promise<void> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  await inScratchFolder(dirname(file), async (scratch) => {
    const [snapshot, packed, madeAt] = [join(scratch, "snapshot"), join(scratch, "packed"), now()];
    await takeSnapshot(config, snapshot, options.report ?? (() => {}));
    await withSqlite(snapshot, (sqlite) => {
      const secret = readSecret(config);
      const check = sqlite.prepare('SELECT "value" FROM "Fact" WHERE "name" = ?').pluck().get(SECRET_CHECK);
      const fits = secret !== undefined && secretCheckOf(secret) === check;
      if (check && !fits && !options.mayLackSecret) throw wrongSecret(config);
      sqlite.exec('CREATE TABLE "Backup" ("madeAt" REAL NOT NULL, "secret" TEXT)');
      const isIncluded = fits && !(options.isAutomatic && config.secret);
      sqlite.prepare('INSERT INTO "Backup" VALUES (?, ?)').run(madeAt, isIncluded ? secret : null);
    });
    await pipeline(createReadStream(snapshot), createGzip({ level: 1 }), privateStream(packed));
    moveIntoPlace(packed, file);
  });
}

/** Unpacks a backup into a plain database. gzip's checksum shows whether it was cut short or changed. */
export async function readBackup(file: string, database: string): Promise<BackupLabel> {
  const notABackup = (cause: string) => new StartupError(`${file} is damaged, or is no Allstop backup (${cause}).`);
  try {
    await pipeline(createReadStream(file), createGunzip(), privateStream(database));
    return await withSqlite(database, (sqlite) => {
      if (!hasTable(sqlite, "Backup")) throw notABackup("it has no label");
      const label = sqlite.prepare('SELECT * FROM "Backup"').get() as BackupLabel;
      // The secret must not linger in a free page of the database that it protects.
      sqlite.exec('PRAGMA secure_delete = ON; DROP TABLE "Backup"');
      return label;
    });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw /^(Z_|SQLITE_(NOTADB|CORRUPT))/.test(code) ? notABackup(message) : error;
  }
}
