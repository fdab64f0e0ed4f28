import { AllstopError, ApiError, HoldError, UnreachableError } from "../sdk/src/errors.js";

/** From 64 on these follow sysexits.h, so that `allstop run` can be told apart from its job. */
export const EXIT = {
  done: 0,
  no: 1,
  unconfirmed: 3,
  usage: 64,
  unreachable: 69,
  bug: 70,
  held: 75,
  notAllowed: 77,
} as const;

export const EXIT_HELP = `
Exit codes:
  0   done
  1   the answer is no: denied, expired, already decided, a failed drill or check
  3   the hold is on, but not every instance has confirmed it
  64  a mistake in the command, or no such agent, call or control
  69  Allstop does not answer
  70  an unexpected error
  75  paused or stopped
  77  no address, no key or token, or one that may not do this`;

export const usageError = (message: string) => new AllstopError("invalid_input", message);

const isRefusedKey = (error: unknown) => error instanceof ApiError && [401, 403].includes(error.status);

export function exitCodeOf(error: unknown): number {
  if (!(error instanceof AllstopError)) return EXIT.bug;
  if (error instanceof UnreachableError) return EXIT.unreachable;
  if (isRefusedKey(error) || isRefusedKey(error.cause) || error.code === "not_configured") return EXIT.notAllowed;
  if (error instanceof HoldError || error.code === "held") return EXIT.held;
  const isMistake =
    error instanceof ApiError ? [400, 404, 413, 422].includes(error.status) : error.code === "invalid_input";
  return isMistake ? EXIT.usage : EXIT.no;
}
