import type { JsonObject } from "./json.js";

/** Everything that the SDK throws of its own. `code` is stable; the message is for people. */
export class AllstopError extends Error {
  override name = "AllstopError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The server understood a request, and refused it. */
export class ApiError extends AllstopError {
  override name = "ApiError";

  constructor(
    readonly status: number,
    readonly body: JsonObject & { code: string; message: string },
  ) {
    super(body.code, body.message);
  }
}

/** No work may start now. Nothing is wrong with the work itself, so it can be tried again later. */
export class HoldError extends AllstopError {
  override name = "HoldError";
}

export class PausedError extends HoldError {
  override name = "PausedError";

  constructor(message: string, code = "paused", options?: ErrorOptions) {
    super(code, message, options);
  }
}

export class StoppedError extends HoldError {
  override name = "StoppedError";

  constructor(message: string) {
    super("stopped", message);
  }
}

/** No answer came, or none that Allstop would give. It counts as a pause, never as a stop. */
export class UnreachableError extends PausedError {
  override name = "UnreachableError";

  constructor(message: string, options?: ErrorOptions) {
    super(message, "unreachable", options);
  }
}

/** This call did not run, and must not: a person or a rule said no, its time ran out, or its approval is spent. */
export class DeniedError extends AllstopError {
  override name = "DeniedError";

  constructor(
    code: string,
    message: string,
    readonly actionId: string,
  ) {
    super(code, message);
  }
}

export const isHoldCode = (code: unknown) => code === "paused" || code === "stopped";

export const holdError = (state: "paused" | "stopped", message: string) =>
  state === "stopped" ? new StoppedError(message) : new PausedError(message);

/** For an answer that gives the state and the reason, and no sentence. */
export const holdErrorFor = (state: "paused" | "stopped", reason?: string) =>
  holdError(state, `This agent is ${state}${reason ? `: ${reason}` : "."}`);

/** What a code on the wire means to the caller. */
export const refusalError = (code: string, message: string, actionId: string) =>
  isHoldCode(code) ? holdError(code, message) : new DeniedError(code, message, actionId);

export const closedError = () => new PausedError("This Allstop client has been closed.", "closed");

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
