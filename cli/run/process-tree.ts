import { codeOf } from "../files.js";
import { type ListedProcess, listProcesses } from "./process-list.js";

/** Returns the error's code, if there is one. */
function kill(target: number, signal: NodeJS.Signals | 0): string | undefined {
  try {
    process.kill(target, signal);
  } catch (error) {
    return codeOf(error);
  }
}

/**
 * A job's processes: those in its process group, those that inherited its mark in their environment, and their
 * descendants. Each way finds some that the others miss, and one that was found once is known from then on.
 */
export class ProcessTree {
  /** By identity. */
  readonly #isOurs = new Map<string, boolean>();
  #isGroupEmpty = false;

  constructor(
    private readonly leader: number,
    private readonly mark: string,
    private readonly list = listProcesses,
  ) {}

  /** A listing takes time, and misses a child whose parent ends meanwhile. So an empty one is checked by another. */
  #find(): ListedProcess[] | undefined {
    try {
      const found = this.#look();
      return found.length > 0 ? found : this.#look();
    } catch {
      // A job can use up the machine's processes or files.
      return undefined;
    }
  }

  /** Not to see the job is not to know that it is gone. */
  members(): { pid: number }[] {
    return this.#find() ?? [{ pid: this.leader }];
  }

  /** Each process gets it once. The group as a whole, which also reaches a child that is born this instant. */
  signal(name: NodeJS.Signals): void {
    const strays = this.#find()?.filter((each) => !this.#isInGroup(each)) ?? [];
    // One that has just ended, or is another user's, refuses it. Whatever lives on is found again, and waited for.
    for (const target of [...(this.#isGroupEmpty ? [] : [-this.leader]), ...strays.map(({ pid }) => pid)])
      kill(target, name);
  }

  #look(): ListedProcess[] {
    // From then on its number may be someone else's.
    this.#isGroupEmpty ||= kill(-this.leader, 0) === "ESRCH";
    const all = this.list();
    const found = new Set(all.filter((each) => this.#isInGroup(each) || this.#isMarked(each)));
    for (const { pid } of found) for (const each of all) if (each.parent === pid) found.add(each);
    for (const { identity } of found) this.#isOurs.set(identity, true);
    const living = new Set(all.map(({ identity }) => identity));
    for (const identity of this.#isOurs.keys()) if (!living.has(identity)) this.#isOurs.delete(identity);
    return [...found];
  }

  #isInGroup({ group }: ListedProcess): boolean {
    return !this.#isGroupEmpty && group === this.leader;
  }

  #isMarked({ identity, environment }: ListedProcess): boolean {
    // It reads as empty while the process turns into another program, so that settles nothing.
    const variables = this.#isOurs.has(identity) ? "" : environment();
    if (variables) this.#isOurs.set(identity, variables.includes(this.mark));
    return this.#isOurs.get(identity) ?? false;
  }
}
