import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { backupsFolder, timeInName, writeBackup } from "@/lib/platform/backup-file";
import { readConfig } from "@/lib/platform/config";
import { requireSqliteData } from "@/lib/platform/data-folder";
import { StartupError } from "@/lib/platform/startup-error";
import { runDataCommand, typedPath } from "./data-command";

async function backUp(typed: string | undefined): Promise<void> {
  const config = readConfig(process.env);
  if (!config.databaseUrl) requireSqliteData(config);
  const target = typed ? typedPath(typed) : backupsFolder(config);
  const isFolder = !typed || /[\\/]$/.test(typed) || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, `allstop-${timeInName()}.db.gz`) : target;
  if (existsSync(file)) throw new StartupError(`${file} already exists. Choose another name, or name its folder.`);

  await writeBackup(config, file, { report: console.log });
  console.log(`Wrote ${file} (${Math.ceil(statSync(file).size / 1000).toLocaleString("en")} kB).`);
  console.log("It holds the server's secret. Keep it private, and keep a copy on another machine.");
}

await program
  .name("allstop backup")
  .description("Writes the database and its secret to one private file, also while the server is running.")
  .argument("[path]", "a new file, or a folder (default: backups/ in the data folder)")
  .action((path?: string) => runDataCommand("Cannot back up", () => backUp(path)))
  .parseAsync();
