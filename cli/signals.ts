import { constants } from "node:os";

/** What a shell reports for a process that this signal ended. */
export const exitCodeAfter = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

/** Aborts, with the signal's name as its reason, when this process is told to end. The caller must then end it. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(name, () => interrupted.abort(name));
  return interrupted.signal;
}
