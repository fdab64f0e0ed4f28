import { terminal } from "@/lib/platform/log";
import { StartupError } from "@/lib/platform/startup-error";

/** Runs something that was started from a shell. What the operator can put right ends it with one line. */
export async function runCommand(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    terminal.complain(error instanceof StartupError ? `Allstop: ${error.message}` : error);
    process.exit(1);
  }
}
