import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { backupsFolder, readBackup, timeInName, writeBackup } from "./backup-file";
import type { Config } from "./config";
import type { Report } from "./copy-tables";
import { claimDataFolder, dataFiles, readSecret, saveSecret, sqliteFile } from "./data-folder";
import { withPostgres } from "./open-postgres";
import { openRuntime } from "./open-runtime";
import { idlePostgresHasData, loadIntoPostgres } from "./postgres-transfer";
import { inScratchFolder, moveIntoPlace } from "./scratch-folder";
import { withSqlite } from "./sqlite-file";
import { StartupError } from "./startup-error";

/** Reads the database that is about to be replaced. It rejects if there is none, or it is too damaged. */
export type AskReplaced = <Row>(query: string) => Promise<Row[]>;

interface Restoring {
  file: string;
  mayReplace: boolean;
  report: Report;
  /** Changes the restored data, through the usual writer, before any server can see it. */
  prepare(madeAt: number, askReplaced: AskReplaced): Promise<void>;
}

/** Whether anyone has set Allstop up there. A file that cannot be read may be all that someone has. */
async function sqliteHasData(config: Config): Promise<boolean> {
  if (!existsSync(sqliteFile(config))) return false;
  return withSqlite(sqliteFile(config), (sqlite) => sqlite.prepare('SELECT 1 FROM "Person"').get(), {
    readonly: true,
  }).then(Boolean, () => true);
}

const askerOf =
  (config: Config): AskReplaced =>
  <Row>(query: string) =>
    config.databaseUrl
      ? withPostgres(config, async (client) => (await client.query(query)).rows as Row[])
      : withSqlite(sqliteFile(config), (sqlite) => sqlite.prepare(query).all() as Row[], { readonly: true });

/** Leaves an up-to-date database of one file in the folder, and returns it with its secret. */
async function stage(config: Config, folder: string, { file, prepare }: Restoring) {
  const staged = { ...config, dataDir: folder, databaseUrl: undefined };
  const { madeAt, secret: packed } = await readBackup(file, sqliteFile(staged));
  if (packed && config.secret && packed !== config.secret) {
    throw new StartupError(
      'The backup has another secret than ALLSTOP_SECRET. Restore it without that setting: the right one is then in the file "secret" in the data folder.',
    );
  }
  const secret = packed ?? readSecret(config);
  if (!secret) throw new StartupError("This backup holds no secret. Set ALLSTOP_SECRET to the one that was in use.");
  const close = await openRuntime({ ...staged, secret });
  await prepare(madeAt, askerOf(config)).finally(close);
  await withSqlite(sqliteFile(staged), (sqlite) => sqlite.pragma("journal_mode = DELETE"));
  return { database: sqliteFile(staged), secret };
}

/** The files are moved as they are, since they may be too damaged to back up. */
function setAside(files: string[], folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of files) renameSync(file, join(folder, basename(file)));
}

/** Nothing that is there is touched until the backup has been read whole and made ready. */
export async function restoreBackup(config: Config, restoring: Restoring): Promise<void> {
  const { mayReplace, report } = restoring;
  const releaseFolder = claimDataFolder(config);
  const hasData = await (config.databaseUrl ? idlePostgresHasData(config) : sqliteHasData(config));
  if (hasData && !mayReplace) {
    const place = config.databaseUrl ? "The PostgreSQL database" : config.dataDir;
    throw new StartupError(`${place} already holds Allstop's data. Add --replace to set it aside and restore.`);
  }

  await inScratchFolder(config.dataDir, async (folder) => {
    const { database, secret } = await stage(config, folder, restoring);
    const aside = join(backupsFolder(config), `replaced-${timeInName()}-${basename(folder).slice(-6)}`);
    if (config.databaseUrl && hasData) {
      await writeBackup(config, join(aside, "postgres.db.gz"), { mayLackSecret: true, isAutomatic: true });
    }
    if (config.databaseUrl) await loadIntoPostgres(config, database, report);

    // A folder beside PostgreSQL may still hold an older SQLite database, which needs the secret that is there.
    const isSecretNew = !config.secret && readSecret(config) !== secret;
    const replaced = !config.databaseUrl || isSecretNew ? dataFiles(config).filter((file) => existsSync(file)) : [];
    if (replaced.length > 0) setAside(replaced, aside);
    if (existsSync(aside)) report(`What was there before is now in ${aside}`);
    if (!config.secret) saveSecret(config, secret);
    if (!config.databaseUrl) moveIntoPlace(database, sqliteFile(config));
  });
  releaseFolder();
}
