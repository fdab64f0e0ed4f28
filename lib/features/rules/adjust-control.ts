import { adjustControlInput, control } from "@/lib/contracts/controls";
import { write } from "@/lib/platform/writer";
import { controlBoard } from "../controls/control-board";
import { verb } from "../verb";
import { existingControl } from "./control-change";
import { setControlIn } from "./set-control";

/** Changes the value alone, so that it cannot undo someone's change to the rest. */
export const adjustControl = verb({
  does: "set controls",
  right: "manage_agents",
  input: adjustControlInput,
  output: control,
  run: (actor, { value, ...target }) =>
    write(async (tx) => {
      const before = existingControl(await controlBoard.read(tx), target);
      return setControlIn(tx, actor, target, { ...before, value });
    }),
});
