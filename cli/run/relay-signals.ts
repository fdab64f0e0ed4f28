import type { ChildProcess } from "node:child_process";
import type { ProcessTree } from "./process-tree.js";

/**
 * The job is in a session of its own, where the terminal's signals do not reach it. Left to themselves these would
 * end or suspend only this process, and the job would run on with nothing to stop it. Returns the way to undo this.
 */
export function relaySignals(child: ChildProcess, tree: ProcessTree): () => void {
  const relays = Object.entries({
    SIGUSR1: () => child.kill("SIGUSR1"),
    SIGUSR2: () => child.kill("SIGUSR2"),
    SIGWINCH: () => tree.signal("SIGWINCH"),
    SIGCONT: () => tree.signal("SIGCONT"),
    SIGTSTP() {
      // The system drops a SIGTSTP to a group that no shell looks after.
      tree.signal("SIGSTOP");
      process.kill(process.pid, "SIGSTOP");
    },
  });
  for (const [name, relay] of relays) process.on(name, relay);
  return () => {
    for (const [name, relay] of relays) process.off(name, relay);
  };
}
