import { closeSync, fsyncSync, mkdtempSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

/** A private folder for work in progress. It is inside `parent`, so that a result can be moved out in one step. */
export async function inScratchFolder<Result>(parent: string, work: (folder: string) => Promise<Result>) {
  const folder = mkdtempSync(join(parent, ".allstop-unfinished-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.on("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** A new name is on disk only once its folder is. Windows cannot sync a folder. */
export function moveIntoPlace(from: string, to: string): void {
  renameSync(from, to);
  if (process.platform === "win32") return;
  const folder = openSync(dirname(to), "r");
  fsyncSync(folder);
  closeSync(folder);
}
