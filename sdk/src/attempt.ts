import { createHash } from "node:crypto";
import type { RequestOptions } from "./api.js";
import { AllstopError, ApiError, HoldError, holdErrorFor, messageOf, UnreachableError } from "./errors.js";
import type { SavedSteps } from "./saved-steps.js";
import type { Session } from "./session.js";
import { asTask } from "./task.js";

export interface Claim {
  run_id: string;
  task_id: string;
  step: string | null;
  payload: unknown;
}

export interface Step {
  /** Aborts on a stop. */
  signal: AbortSignal;
  /** The same at every attempt at this step of this task. Use it as an idempotency key. */
  key: string;
}

export interface StepOptions<Result> {
  /** Texts by name, such as a plan or a draft, for people to read on the run's page. */
  artifacts?: (result: Result) => Record<string, string>;
}

export interface Run {
  readonly id: string;
  readonly taskId: string;
  /** Runs `work` and saves its result. If an earlier attempt saved one under this name, it gives that instead. */
  step<Result>(
    name: string,
    work: (step: Step) => Result | Promise<Result>,
    options?: StepOptions<Result>,
  ): Promise<Result>;
}

interface Checkpointed {
  status: "running" | "paused" | "stopped";
  reason?: string;
}

const isCheckpointed = ({ status }: Record<string, unknown>) => ["running", "paused", "stopped"].includes(`${status}`);

/** One claim's attempt at a task. */
export class Attempt implements Run {
  readonly id: string;
  readonly taskId: string;
  readonly #names = new Set<string>();
  readonly #steps: Promise<unknown>[] = [];
  #lastStep: string;
  #saving: Promise<unknown> = Promise.resolve();
  /** Kept, because the task may catch it and carry on. */
  #interruption?: AllstopError;
  /** Settles once the server has heard how this attempt ended. */
  reported: Promise<void> = Promise.resolve();

  constructor(
    private readonly session: Session,
    claim: Claim,
    private readonly saved: SavedSteps,
  ) {
    this.id = claim.run_id;
    this.taskId = claim.task_id;
    this.#lastStep = claim.step ?? "start";
  }

  readonly step: Run["step"] = (name, work, options = {}) => {
    const result = this.#step(name, work, options).catch((error) => {
      if (error instanceof HoldError || (error instanceof ApiError && error.code === "claim_lost")) {
        this.#interruption ??= error;
      }
      throw error;
    });
    this.#steps.push(result.catch(() => {}));
    return result;
  };

  async perform<Result>(task: (run: Run) => Result | Promise<Result>): Promise<Result> {
    const [outcome] = await Promise.allSettled([asTask(() => task(this), this.session.flag.stopSignal, this.id)]);
    // One of several parallel steps may have thrown. What the others finish must be saved too.
    while (this.#steps.length > 0) await this.#steps.shift();
    const failure = outcome.status === "rejected" ? outcome : undefined;
    const error = this.#interruption ?? failure?.reason;

    if (!this.#interruption || error instanceof HoldError) {
      this.reported = this.#report(error instanceof HoldError ? "let_go" : failure ? "failed" : "done");
      await this.session.briefly(this.reported);
    }
    if (this.#interruption || outcome.status === "rejected") throw error;
    return outcome.value;
  }

  async #step<Result>(name: string, work: (step: Step) => Result | Promise<Result>, options: StepOptions<Result>) {
    if (typeof name !== "string" || !name.trim() || name.length > 200 || name.includes("\0") || !name.isWellFormed()) {
      throw new AllstopError("invalid_input", "A step's name must be text of 1 to 200 characters.");
    }
    if (this.#names.has(name)) {
      throw new AllstopError(
        "invalid_input",
        `Two steps are named "${name}". In a loop, add the item's id to the name.`,
      );
    }
    if (this.#interruption) throw this.#interruption;
    this.#names.add(name);
    if (this.saved.find(name)) return this.saved.resultOf(name) as Result;

    const key = createHash("sha256")
      .update(JSON.stringify([this.taskId, name]))
      .digest("hex");
    const result = await this.session
      .work((signal) => work({ signal, key }))
      .catch((error) => {
        // The task may try it again.
        this.#names.delete(name);
        throw error;
      });
    this.saved.add(name, result);
    this.#lastStep = name;

    const { status, reason } = await this.#checkpoint({ step: name, artifacts: options.artifacts?.(result) });
    if (status !== "running") throw holdErrorFor(status, reason);
    return this.saved.resultOf(name) as Result;
  }

  /** One at a time, since each replaces the payload of the one before. */
  #checkpoint(fields: object, how?: RequestOptions): Promise<Checkpointed> {
    const answer = this.#saving.then(() =>
      this.session.api.post<Checkpointed>(
        `/v1/runs/${this.id}/checkpoint`,
        { ...fields, payload: this.saved.payload },
        { ...how, repeatable: true, expect: isCheckpointed },
      ),
    );
    this.#saving = answer.catch(() => {});
    return answer;
  }

  async #report(end: "let_go" | "done" | "failed"): Promise<void> {
    const { api, closing, log } = this.session;
    const insist = (send: (how: RequestOptions) => Promise<unknown>) =>
      send({}).catch((error) => {
        if (!(error instanceof UnreachableError)) throw error;
        // This instance goes on polling, so its claim would never lapse. It tries for as long as it lives.
        return send({ retrySeconds: Number.POSITIVE_INFINITY, retrySignals: [closing], background: true });
      });
    try {
      // A failure too saves once more: it may have been a checkpoint that was refused, for its artifacts.
      if (end !== "done")
        await insist((how) => this.#checkpoint({ step: this.#lastStep, let_go: end === "let_go" }, how));
      if (end === "let_go") return;
      await insist((how) => api.post(`/v1/runs/${this.id}/finish`, { status: end }, { ...how, repeatable: true }));
    } catch (error) {
      log(`could not report how the run ${this.id} ended: ${messageOf(error)}`);
    }
  }
}
