// A throwaway PostgreSQL cluster on loopback, from the programs that this machine already has.
import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort } from "./free-port.mjs";

// Debian keeps the server's programs off the PATH.
const DEBIAN = "/usr/lib/postgresql";

export function installedPostgres() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...process.env.PATH.split(delimiter), ...versions.map((version) => join(DEBIAN, version, "bin"))];
  return folders.find((folder) => ["initdb", "pg_ctl"].every((name) => existsSync(join(folder, name))));
}

/** Undefined where PostgreSQL is not installed. The cluster is removed when this process exits. */
export async function startPostgres(parent = tmpdir()) {
  const programs = installedPostgres();
  if (!programs) return undefined;
  const [folder, port] = [mkdtempSync(join(parent, "allstop-postgres-")), await freePort()];

  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, "data");
  const run = (name, ...args) =>
    execFileSync(join(programs, name), ["-D", data, ...args], { ...user, cwd: folder, stdio: "pipe" });

  let isRunning = false;
  /** A cluster that is still running is crashed first. */
  function start() {
    const listening = `-p ${port} -h 127.0.0.1 -k ${folder}`;
    run("pg_ctl", "-w", "-m", "immediate", "-l", join(folder, "log"), "-o", listening, "restart");
    isRunning = true;
  }
  /** "immediate" is a crash: the next start has to recover. */
  function stop(mode = "fast") {
    if (isRunning) run("pg_ctl", "-w", "-m", mode, "stop");
    isRunning = false;
  }
  function remove() {
    stop("immediate");
    rmSync(folder, { recursive: true, force: true });
  }

  run("initdb", "-U", "allstop", "-A", "trust", "-E", "UTF8", "--no-sync");
  process.on("exit", remove);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  start();
  return { url: `postgres://allstop@127.0.0.1:${port}/postgres`, data, start, stop, remove };
}
