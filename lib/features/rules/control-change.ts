// The verbs that change a control are with the rules, because each must first ask whether the rules survive it.
import type { ControlTarget } from "@/lib/contracts/controls";
import { notFound } from "@/lib/platform/refusal";
import { toStored } from "@/lib/platform/stored-json";
import type { Tx } from "@/lib/platform/writer";
import { type ControlBoard, controlBoard, type KnownControl } from "../controls/control-board";
import { checkRulesSurvive } from "./control-uses";
import { isInForce, rulebook } from "./rulebook";

export type Terms = Pick<KnownControl, "type" | "value" | "description" | "options">;

export const definitionOf = ({ type, description, options }: Terms) => ({
  type,
  description,
  ...(options && { options }),
});

export function existingControl(board: ControlBoard, { name, agent }: ControlTarget): KnownControl {
  const found = board.at(name, agent);
  if (!found) throw notFound(`control "${name}" for ${agent || "every agent"}`);
  return found;
}

/** Puts `next` in a control's place, or nothing. Returns the board as it then is. */
export async function replaceControl(
  tx: Tx,
  { name, agent }: ControlTarget,
  next?: KnownControl,
): Promise<ControlBoard> {
  const before = await controlBoard.read(tx);
  const after = before.with({ name, agent }, next);
  const rules = (await rulebook.read(tx)).all.filter((rule) => isInForce(rule, tx.now));
  checkRulesSurvive(rules, { name, agent }, before, after);

  await tx.db.control.deleteMany({ where: { name, agent } });
  if (next) {
    await tx.db.control.createMany({
      data: { ...next, value: JSON.stringify(next.value), options: toStored(next.options) },
    });
  }
  tx.changed("controls");
  return after;
}
