import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { claimDataFolder } from "./data-folder";

test("git is offered none of Allstop's data, and still the project's own", () => {
  const project = mkdtempSync(join(tmpdir(), "allstop-project-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  const git = (...args) => execFileSync("git", args, { cwd: project, encoding: "utf8", stdio: "pipe" });
  const dataDir = join(project, "data");
  mkdirSync(join(dataDir, "backups"), { recursive: true });
  for (const name of ["secret", "allstop.db", "allstop.db-wal", "backups/a.db.gz", "prices.csv", "own.tmp"]) {
    writeFileSync(join(dataDir, name), "");
  }
  writeFileSync(join(dataDir, ".gitignore"), "*.tmp");
  git("init");

  claimDataFolder({ dataDir })();
  const once = readFileSync(join(dataDir, ".gitignore"), "utf8");
  claimDataFolder({ dataDir })();
  expect(readFileSync(join(dataDir, ".gitignore"), "utf8")).toBe(once);
  expect(git("ls-files", "--others", "--exclude-standard")).toBe("data/.gitignore\ndata/prices.csv\n");
});
