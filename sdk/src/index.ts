export { Allstop } from "./allstop.js";
export { Api, type ApiOptions, type RequestOptions } from "./api.js";
export type { Run, Step, StepOptions } from "./attempt.js";
export {
  AllstopError,
  ApiError,
  DeniedError,
  HoldError,
  PausedError,
  StoppedError,
  UnreachableError,
} from "./errors.js";
export type { FlagStatus, LiveFlag, State } from "./flag.js";
export type { GateOptions, Release, Source } from "./gate.js";
export type { Json, JsonObject } from "./json.js";
export type { LoopOptions } from "./loop.js";
export type { Outbox, OutboxItem, OutboxOutcome } from "./outbox.js";
export type { WaitOptions } from "./perform.js";
export type { Approved, Proposal } from "./propose.js";
export type { AllstopOptions } from "./session.js";
export type { Controls, ControlValue, Values } from "./values.js";
