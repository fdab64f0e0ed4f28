import type { Config } from "./config";
import { claimDataFolder, createSecret, readSecret } from "./data-folder";
import { log } from "./log";
import { runtime, setRuntime } from "./runtime";
import { SECRET_CHECK, secretCheckOf, wrongSecret } from "./secret-check";
import { StartupError } from "./startup-error";
import { write, writerIdle } from "./writer";

/** Loads only the provider that is in use. */
export async function providerFor(config: Config) {
  if (config.databaseUrl) {
    const { migratePostgres, openPostgres } = await import("./open-postgres");
    return { migrate: migratePostgres, open: openPostgres };
  }
  const { migrateSqlite, openSqlite } = await import("./open-sqlite");
  return { migrate: migrateSqlite, open: openSqlite };
}

/** Makes the database ready and this process its user. Returns the way to close it. */
export async function openRuntime(config: Config): Promise<() => Promise<void>> {
  log.level = config.logLevel;
  const needsFolder = !config.databaseUrl || !config.secret;
  const releaseFolder = needsFolder ? claimDataFolder(config) : undefined;

  const provider = await providerFor(config);
  await provider.migrate(config).catch((error: Error) => {
    if (error instanceof StartupError) throw error;
    throw new StartupError(`Cannot open the database: ${error.message || (error as NodeJS.ErrnoException).code}.`);
  });

  const database = provider.open(config);
  const name = SECRET_CHECK;
  const secret = readSecret(config);
  if (!secret && (await database.reader.fact.findUnique({ where: { name } }))) throw wrongSecret(config);
  setRuntime({ config, database, secret: secret ?? createSecret(config) });
  const value = secretCheckOf(runtime().secret);
  const stored =
    (await database.reader.fact.findUnique({ where: { name } })) ??
    (await write((tx) => tx.db.fact.upsert({ where: { name }, create: { name, value }, update: {} })));
  if (stored.value !== value) throw wrongSecret(config);

  return async () => {
    await writerIdle();
    await runtime().database.close();
    releaseFolder?.();
  };
}
