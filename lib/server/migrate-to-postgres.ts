import { program } from "commander";
import { readConfig } from "@/lib/platform/config";
import { claimDataFolder, markMoved, requireSqliteData, secretFile, sqliteFile } from "@/lib/platform/data-folder";
import { migrateSqlite } from "@/lib/platform/open-sqlite";
import { idlePostgresHasData, loadIntoPostgres } from "@/lib/platform/postgres-transfer";
import { StartupError } from "@/lib/platform/startup-error";
import { runDataCommand } from "./data-command";

async function move(url: string | undefined): Promise<void> {
  const config = readConfig({ ...process.env, DATABASE_URL: url ?? process.env.DATABASE_URL });
  if (!config.databaseUrl) throw new StartupError("Name the PostgreSQL database, as an argument or in DATABASE_URL.");
  requireSqliteData(config);
  const releaseFolder = claimDataFolder(config);
  if (await idlePostgresHasData(config)) {
    throw new StartupError("The PostgreSQL database already holds Allstop's data. Name an empty one.");
  }

  await migrateSqlite({ ...config, databaseUrl: undefined });
  await loadIntoPostgres(config, sqliteFile(config), console.log);
  markMoved(config);
  releaseFolder();
  console.log("Everything was moved and verified. Start Allstop with DATABASE_URL set to that database.");
  if (!config.secret) console.log(`Other nodes need ALLSTOP_SECRET set to the content of ${secretFile(config)}.`);
}

await program
  .name("allstop migrate-to-postgres")
  .description("Copies the SQLite database into an empty PostgreSQL one, and verifies it. Stop the server first.")
  .argument("[url]", "a postgres:// address (default: DATABASE_URL)")
  .action((url?: string) => runDataCommand("Cannot move the data", () => move(url)))
  .parseAsync();
