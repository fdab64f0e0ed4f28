import { AllstopError, messageOf } from "./errors.js";
import { exactJson, isObject } from "./json.js";

/** What the server keeps of a run. */
const MOST_LENGTH = 262_144;
const DATE = "allstop:date";

/** `lost` says why the result of a step that did run could not be kept. */
type Entry = { step: string; result?: unknown; lost?: string };

function encoded(result: unknown): unknown {
  exactJson({ result });
  const json = JSON.stringify({ result }, function (this: Record<string, unknown>, key, converted) {
    return this[key] instanceof Date ? { [DATE]: converted } : converted;
  });
  return JSON.parse(json).result;
}

const decoded = ({ result }: Entry) =>
  JSON.parse(JSON.stringify({ result }), (_, value) =>
    isObject(value) && DATE in value ? new Date(`${value[DATE]}`) : value,
  ).result;

/** The results of a run's finished steps: its checkpoint's payload. */
export class SavedSteps {
  readonly payload: { steps: Entry[] };

  private constructor(steps: Entry[]) {
    this.payload = { steps };
  }

  /** Undefined for a payload of another client's design. */
  static in(payload: unknown): SavedSteps | undefined {
    const steps = payload === null ? [] : isObject(payload) && payload.steps;
    const isOurs = Array.isArray(steps) && steps.every((entry) => isObject(entry) && typeof entry.step === "string");
    return isOurs ? new SavedSteps(steps) : undefined;
  }

  find(name: string): Entry | undefined {
    return this.payload.steps.find(({ step }) => step === name);
  }

  /** Never throws: a step that ran is recorded whatever it returned, so that it does not run again. */
  add(step: string, result: unknown): void {
    const { steps } = this.payload;
    try {
      const entry = { step, result: encoded(result) };
      const hasRoom = JSON.stringify([...steps, entry]).length < MOST_LENGTH - 1000;
      steps.push(hasRoom ? entry : { step, lost: "A run keeps 256 KiB. Return where the data is, not the data." });
    } catch (error) {
      steps.push({ step, lost: messageOf(error).slice(0, 200) });
    }
  }

  /** A fresh copy of what was saved, so that a first attempt sees just what a resumed one would. */
  resultOf(name: string): unknown {
    const entry = this.find(name);
    if (entry?.lost === undefined) return entry && decoded(entry);
    throw new AllstopError(
      "result_not_kept",
      `The step "${name}" ran, but its result could not be saved. ${entry.lost}`,
    );
  }
}
