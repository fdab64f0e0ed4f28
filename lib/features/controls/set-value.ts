import { keyedValue, setValueInput } from "@/lib/contracts/values";
import { verb } from "../verb";
import { checkWritable } from "./read-only-keys";
import { changeValue } from "./value-store";

export const setValue = verb({
  does: "keep values",
  right: "act",
  input: setValueInput,
  output: keyedValue,
  async run(actor, { key, value }) {
    await checkWritable(actor, key);
    await changeValue({ agent: actor.name, key, next: () => ({ value }) });
    return { key, value };
  },
});
