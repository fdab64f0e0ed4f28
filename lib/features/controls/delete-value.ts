import { deletedValue, valueTarget } from "@/lib/contracts/values";
import { verb } from "../verb";
import { checkWritable } from "./read-only-keys";
import { changeValue } from "./value-store";

export const deleteValue = verb({
  does: "keep values",
  right: "act",
  input: valueTarget,
  output: deletedValue,
  async run(actor, { key }) {
    await checkWritable(actor, key);
    const { before } = await changeValue({ agent: actor.name, key, next: () => undefined });
    return { key, value: null, deleted: before !== undefined };
  },
});
