import { pino } from "pino";
import { processState } from "./process-state";

/**
 * Logs must hold no bodies. Prisma lists a query's values before the last line of its message, and parsers and
 * databases quote the text that they choke on.
 */
function gist(message: string): string {
  const unquoted = message.replace(/["'].*["']/s, (quoted) => (quoted.includes("\n") ? '\n"…"' : '"…"'));
  return (unquoted.trim().split("\n").at(-1) ?? "").slice(0, 300);
}

function withoutValues(error: unknown) {
  if (!(error instanceof Error)) return { message: gist(String(error)) };
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    message: gist(error.message),
    stack: error.stack
      ?.replace(error.message, "")
      .split("\n")
      .filter((line) => line.startsWith("    at ")),
  };
}

export const LOG_OPTIONS = {
  base: undefined,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level: string) => ({ level }) },
  serializers: { err: withoutValues },
};

export const log = processState("log", () => pino(LOG_OPTIONS));

/** The console as it was, for words that are meant for the person at the terminal. */
export const terminal = { say: console.log, complain: console.error };

const LEVEL_OF = { log: "debug", info: "debug", warn: "warn", error: "error" } as const;

/** Next prints the errors of pages whole, with any values in them. This makes them lines like the others. */
export function logConsole(): void {
  for (const method of Object.keys(LEVEL_OF) as (keyof typeof LEVEL_OF)[]) {
    console[method] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      const words = gist(parts.filter((part) => typeof part === "string").join(" "));
      log[LEVEL_OF[method]]({ err }, err ? "a page failed" : words);
    };
  }
}
