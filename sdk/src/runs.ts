import { Attempt, type Claim, type Run } from "./attempt.js";
import { AllstopError, ApiError, holdError, isHoldCode, UnreachableError } from "./errors.js";
import { SavedSteps } from "./saved-steps.js";
import type { Session } from "./session.js";
import { sleep } from "./timing.js";

type Task<Result> = (run: Run) => Result | Promise<Result>;

/** The claims of one instance. The server lets an instance claim its own task again, so only this can keep them apart. */
export class Runs {
  readonly #working = new Set<string>();
  /** Attempts that have ended, and whose last word has not reached the server. */
  readonly #reporting = new Set<string>();
  #mayHaveMissedClaim = false;

  constructor(private readonly session: Session) {}

  run<Result>(taskId: string | number, task: Task<Result>): Promise<Result> {
    return this.session.busy(async (catchUp) => {
      const id = `${taskId ?? ""}`.trim();
      if (!id) throw new AllstopError("invalid_input", "A run needs a task id, such as a ticket's number or a date.");
      const hold = await catchUp();
      if (hold) throw hold;
      return this.#own(id, async () => this.#attempt((await this.#claim(id)) as Claim, task));
    });
  }

  resume(task: Task<unknown>): Promise<boolean> {
    return this.session.busy(async (catchUp) => {
      const hold = await catchUp();
      if (hold) throw hold;
      const missed = await this.#missedClaim();
      if (missed) return this.run(missed, task).then(() => true);
      const claim = await this.#claim();
      if (!claim) return false;
      if (this.#working.has(claim.task_id)) {
        // A hold let go of it while a parallel step was still running here.
        this.#mayHaveMissedClaim = true;
        return false;
      }
      await this.#own(claim.task_id, () => this.#attempt(claim, task));
      return true;
    });
  }

  async #own<Result>(taskId: string, work: () => Promise<Result>): Promise<Result> {
    if (this.#working.has(taskId)) throw new AllstopError("already_claimed", "This instance is running this task.");
    this.#working.add(taskId);
    try {
      return await work();
    } finally {
      this.#working.delete(taskId);
    }
  }

  async #attempt<Result>(claim: Claim, task: Task<Result>): Promise<Result> {
    const saved = SavedSteps.in(claim.payload);
    if (!saved) {
      await this.session.api.post(`/v1/runs/${claim.run_id}/checkpoint`, { step: claim.step, let_go: true });
      throw new AllstopError("foreign_run", `Another client saved "${claim.task_id}", so its steps are not known.`);
    }
    const attempt = new Attempt(this.session, claim, saved);
    try {
      return await attempt.perform(task);
    } finally {
      this.#reporting.add(claim.task_id);
      void attempt.reported.then(() => this.#reporting.delete(claim.task_id));
    }
  }

  async #claim(taskId?: string): Promise<Claim | undefined> {
    const { api, flag } = this.session;
    await this.session.mustBeRunning();
    // A new claim would void what the last attempt has yet to save.
    while (taskId ? this.#reporting.has(taskId) : this.#reporting.size > 0) {
      await sleep(0.2);
      await this.session.mustBeRunning();
    }
    try {
      return await api.post<Claim | undefined>(
        "/v1/runs/claim",
        { task_id: taskId, instance: flag.instance },
        {
          repeatable: taskId !== undefined,
          expect: (body) => typeof body.run_id === "string" || (!taskId && Object.keys(body).length === 0),
        },
      );
    } catch (error) {
      if (error instanceof UnreachableError) this.#mayHaveMissedClaim = true;
      const code = error instanceof ApiError && error.code;
      throw isHoldCode(code) ? holdError(code, (error as ApiError).message) : error;
    }
  }

  /** A claim whose answer was lost is this instance's, and stays so for as long as it reads the flag. */
  async #missedClaim(): Promise<string | undefined> {
    const { api, flag } = this.session;
    let cursor: string | undefined;
    while (this.#mayHaveMissedClaim) {
      const page = await api.get<{ items: { task_id: string; instance: string }[]; next_cursor?: string }>("/v1/runs", {
        query: { status: "running", limit: 100, cursor },
        expect: ({ items }) => Array.isArray(items),
      });
      const missed = page.items.find(
        ({ task_id: id, instance }) => instance === flag.instance && !this.#working.has(id) && !this.#reporting.has(id),
      );
      if (missed) return missed.task_id;
      cursor = page.next_cursor;
      this.#mayHaveMissedClaim = cursor !== undefined;
    }
  }
}
