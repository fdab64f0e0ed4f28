import { isRefusal, type Refusal } from "./refusal";
import { type Tx, write } from "./writer";

const MOST_INPUTS = 64;
const MOST_WEIGHT = 1 << 20;

/**
 * For hot writes. Callers that wait for the same commit are handed to `run` as a list, so that they share its
 * queries too. It returns a result or a refusal for each. `weigh` gives an input's rough size in bytes.
 */
export function writeTogether<Input, Result>(
  run: (tx: Tx, inputs: Input[]) => Promise<(Result | Refusal)[]>,
  weigh: (input: Input) => number,
): (input: Input) => Promise<Result> {
  let open: { inputs: Input[]; weight: number; results: Promise<(Result | Refusal)[]> } | undefined;

  function openGroup() {
    const inputs: Input[] = [];
    const close = () => {
      if (open?.inputs === inputs) open = undefined;
    };
    const results = write((tx) => {
      close();
      return run(tx, inputs);
    });
    return { inputs, weight: 0, results: results.finally(close) };
  }

  return async (input) => {
    if (!open || open.inputs.length >= MOST_INPUTS || open.weight >= MOST_WEIGHT) open = openGroup();
    open.weight += weigh(input);
    const place = open.inputs.push(input) - 1;
    const result = (await open.results)[place] as Result | Refusal;
    if (isRefusal(result)) throw result;
    return result;
  };
}
