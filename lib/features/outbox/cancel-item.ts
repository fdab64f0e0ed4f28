import { changeItemInput, item } from "@/lib/contracts/outbox";
import { verb } from "../verb";
import { discard } from "./discard-items";
import { changeItem } from "./item-change";

export const cancelItem = verb({
  does: "discard outbox items",
  right: "decide",
  input: changeItemInput,
  output: item,
  run: (actor, input) =>
    changeItem(input, ["waiting", "queued"], (gate, call) => discard(gate, actor, call, input.reason)),
});
