import type { Api } from "./api.js";
import type { Run } from "./attempt.js";
import { Cards } from "./cards.js";
import type { LiveFlag } from "./flag.js";
import { type GateOptions, passGate, type Release } from "./gate.js";
import { type LoopOptions, loop } from "./loop.js";
import { Outbox } from "./outbox.js";
import type { WaitOptions } from "./perform.js";
import { type Approved, type Proposal, propose } from "./propose.js";
import { Runs } from "./runs.js";
import { type AllstopOptions, Session } from "./session.js";
import { Controls, Values } from "./values.js";

/** One running copy of an agent. Make one for the whole process: sub-agents that share it stop with it. */
export class Allstop {
  readonly api: Api;
  readonly flag: LiveFlag;
  readonly controls: Controls;
  readonly values: Values;
  readonly outbox: Outbox;
  readonly #runs: Runs;
  readonly #session: Session;
  readonly #cards: Cards;

  constructor(options: AllstopOptions = {}) {
    this.#session = new Session(options);
    this.#cards = new Cards(this.#session);
    this.api = this.#session.api;
    this.flag = this.#session.flag;
    this.controls = new Controls(this.api);
    this.values = new Values(this.api);
    this.outbox = new Outbox(this.#session);
    this.#runs = new Runs(this.#session);
  }

  /** Runs a task if the server says that the agent may, and throws a HoldError if not. The signal aborts on a stop. */
  work<Result>(task: (signal: AbortSignal) => Result | Promise<Result>): Promise<Result> {
    return this.#session.work(task);
  }

  /** Runs a task again and again, as `work`, and logs each round that it skips. Ends with `close`. */
  loop(task: (signal: AbortSignal) => unknown, options: LoopOptions): Promise<void> {
    return loop(this.#session, task, options);
  }

  /** Wraps a tool so that it runs only once the gate releases it, with the arguments that were approved. */
  gate<Args extends object, Result>(
    tool: string,
    run: (args: Args, release: Release) => Result | Promise<Result>,
    defaults: GateOptions<Result> = {},
  ): (args: Args, options?: GateOptions<Result>) => Promise<Result> {
    return (args, options) => passGate(this.#session, this.#cards, tool, args, run, { ...defaults, ...options });
  }

  /** As `gate`, for one call with a title and a preview. */
  propose<Result, Payload = undefined>(
    proposal: Proposal<Payload>,
    run: (approved: Approved<Payload>, release: Release) => Result | Promise<Result>,
    options: WaitOptions<Result> = {},
  ): Promise<Result> {
    return propose(this.#session, this.#cards, proposal, run, options);
  }

  /** Runs a task in steps. A hold ends it after the step under way, and the next call goes on from there. */
  run<Result>(taskId: string | number, task: (run: Run) => Result | Promise<Result>): Promise<Result> {
    return this.#runs.run(taskId, task);
  }

  /** Goes on with the run that has waited longest, whichever instance began it. Resolves with false if none waits. */
  resume(task: (run: Run) => unknown): Promise<boolean> {
    return this.#runs.resume(task);
  }

  /** Withdraws the calls that wait, lets running work finish, and signs off from the roll call. */
  close(): Promise<void> {
    return this.#session.close();
  }
}
