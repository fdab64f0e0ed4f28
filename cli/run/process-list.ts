import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ListedProcess {
  pid: number;
  parent: number;
  group: number;
  /** With the time that it started, since ids are used again. */
  identity: string;
  /** Empty where this user may not read it. */
  environment(): string;
}

function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

/** Without zombies, which a container with no init keeps for ever. */
export function listFromProc(): ListedProcess[] {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      const stat = readProc(pid, "stat");
      // The name before these fields may hold spaces and brackets of its own.
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      const [state, parent, group] = fields;
      const [threads, started] = [fields[17], fields[19]];
      if (!started || ((state === "Z" || state === "X") && Number(threads) <= 1)) return [];
      const environment = () => readProc(pid, "environ");
      return {
        pid: Number(pid),
        parent: Number(parent),
        group: Number(group),
        identity: `${pid} ${started}`,
        environment,
      };
    });
}

/** For systems with no /proc. "e" puts the environment after the command. */
export function listFromPs(): ListedProcess[] {
  const columns = ["pid=", "ppid=", "pgid=", "stat=", "lstart=", "command="].flatMap((column) => ["-o", column]);
  const listing = execFileSync("ps", ["axeww", ...columns], {
    encoding: "latin1",
    env: { PATH: "/bin:/usr/bin", LC_ALL: "C" },
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +((?:\S+ +){5})(.*)$/gm)].map(
    ([, pid, parent, group, started = "", command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      identity: `${pid} ${started.trim()}`,
      environment: () => command,
    }),
  );
}

export const listProcesses = process.platform === "linux" ? listFromProc : listFromPs;
