import { resolve } from "node:path";
import { StartupError } from "@/lib/platform/startup-error";
import { runCommand } from "./command";

/** npm runs a script in the project's folder, and notes where it was called from. */
export function typedPath(path: string): string {
  const { ALLSTOP_ROOT, INIT_CWD = "." } = process.env;
  return resolve(process.cwd() === ALLSTOP_ROOT ? INIT_CWD : ".", path);
}

/** Runs a command that handles files and databases. A full disk or a refused connection ends it with one line. */
export function runDataCommand(failure: string, command: () => Promise<void>): Promise<void> {
  // Exiting, unlike dying of the signal, removes the scratch folder.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  return runCommand(() =>
    command().catch((error: NodeJS.ErrnoException) => {
      throw error.code ? new StartupError(`${failure}: ${error.message || error.code}.`) : error;
    }),
  );
}
