import Big from "big.js";
import type { z } from "zod";
import { incrementInput, type KeyedValue, keyedValue } from "@/lib/contracts/values";
import { Refusal } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { checkWritable } from "./read-only-keys";
import { changeValue } from "./value-store";

function incremented({ value, resets }: KeyedValue, input: z.output<typeof incrementInput>) {
  if (typeof value !== "number") {
    throw new Refusal(
      409,
      "not_a_number",
      "This key holds something other than a number. Set it to one, or use another key.",
    );
  }
  if (resets && input.resets && resets !== input.resets) {
    throw new Refusal(409, "resets_differ", `This counter resets ${resets}. Delete it first, or use another key.`);
  }
  // In decimal, because counters add up money: 0.1 and 0.2 must make 0.3.
  const sum = new Big(value).plus(input.by);
  if (sum.abs().gt(Number.MAX_SAFE_INTEGER)) {
    throw new Refusal(409, "too_large", "The counter would grow too large to be kept exactly. Count in a larger unit.");
  }
  return { value: sum.toNumber(), resets: resets ?? input.resets };
}

export const incrementValue = verb({
  does: "keep values",
  right: "act",
  input: incrementInput,
  output: keyedValue,
  async run(actor, input) {
    const { key } = input;
    await checkWritable(actor, key);
    const { after } = await changeValue({
      agent: actor.name,
      key,
      next: (current = { key, value: 0 }) => incremented(current, input),
    });
    return after as KeyedValue;
  },
});
