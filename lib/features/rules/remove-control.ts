import { controlTarget } from "@/lib/contracts/controls";
import { DONE, done } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { controlBoard } from "../controls/control-board";
import { verb } from "../verb";
import { definitionOf, existingControl, replaceControl } from "./control-change";

export const removeControl = verb({
  does: "remove controls",
  right: "manage_agents",
  input: controlTarget,
  output: done,
  run: (actor, target) =>
    write(async (tx) => {
      const before = existingControl(await controlBoard.read(tx), target);
      const inherited = (await replaceControl(tx, target)).find(target.name, target.agent);
      record(tx, actor, "control.removed", target.name, {
        detail: {
          of: target.agent || undefined,
          from: before.value,
          to: inherited?.value,
          old_definition: definitionOf(before),
        },
      });
      return DONE;
    }),
});
