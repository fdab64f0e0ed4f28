// What a task passes down to the calls made inside it, through frameworks that know nothing of it.
import { AsyncLocalStorage } from "node:async_hooks";
import { HoldError } from "./errors.js";

interface Task {
  runId?: string;
  /** A hold that met a call, and that a framework took for the tool's own failure. */
  swallowed?: HoldError;
  /** A hold that ended a framework's loop. A stream reports it as one more part, and ends as if all were well. */
  ending?: HoldError;
  /** A framework's stream that is aborted also ends as if all were well. */
  hasTurns?: boolean;
}

const tasks = new AsyncLocalStorage<Task>();

export const currentRunId = () => tasks.getStore()?.runId;

export function rememberHold(hold: HoldError): void {
  const task = tasks.getStore();
  if (task) task.swallowed = hold;
}

/** Throws a hold that was swallowed, or else the one that `check` finds. The task keeps it until a later turn begins. */
export async function beginTurn(check: () => Promise<HoldError | undefined>): Promise<void> {
  const task = tasks.getStore() ?? {};
  task.hasTurns = true;
  const found = task.swallowed ? undefined : await check();
  task.ending = task.swallowed ?? found;
  task.swallowed = undefined;
  if (task.ending) throw task.ending;
}

/** Frameworks wrap what their hooks throw. */
export function holdIn(error: unknown, depth = 8): HoldError | undefined {
  if (error instanceof HoldError) return error;
  return error instanceof Error && depth > 0 ? holdIn(error.cause, depth - 1) : undefined;
}

/** A task that a hold cut short rejects with that hold, so that nobody takes it for done, or for failed. */
export function asTask<Result>(
  task: () => Result | Promise<Result>,
  stop: AbortSignal,
  runId = currentRunId(),
): Promise<Result> {
  const own: Task = { runId };
  return tasks.run(own, async () => {
    try {
      const result = await task();
      const hold = own.swallowed ?? own.ending;
      if (hold) throw hold;
      if (own.hasTurns) stop.throwIfAborted();
      return result;
    } catch (error) {
      // What a stop aborts throws errors of its own.
      throw stop.aborted ? stop.reason : (holdIn(error) ?? error);
    }
  });
}
