import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { signatureOf } from "@/lib/contracts/actor";
import {
  type Control,
  type ControlTarget,
  type ControlValue,
  control,
  MAX_CONTROLS,
  setControlInput,
  valueSchemaOf,
} from "@/lib/contracts/controls";
import { relativeTime } from "@/lib/platform/clock";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import { type Tx, write } from "@/lib/platform/writer";
import { directory } from "../agents/directory";
import { record } from "../audit/record";
import { controlBoard } from "../controls/control-board";
import { controlView } from "../controls/list-controls";
import { type ActorWith, verb } from "../verb";
import { definitionOf, replaceControl, type Terms } from "./control-change";

export async function setControlIn(
  tx: Tx,
  actor: ActorWith<"manage_agents">,
  { name, agent, from }: ControlTarget & { from?: ControlValue },
  terms: Terms,
): Promise<Control> {
  const { value } = parseInput(z.object({ value: valueSchemaOf(terms) }), terms);
  const before = (await controlBoard.read(tx)).find(name, agent);
  // Already being at the new value is no conflict: the answer to an earlier try may have been lost.
  if (before && from !== undefined && before.value !== from && before.value !== value) {
    const change = `${before.updatedBy} set this to ${JSON.stringify(before.value)} ${relativeTime(before.updatedAt)}`;
    throw new Refusal(409, "changed", `${change}. Look again before you change it.`);
  }
  const isRedefined = before?.agent !== agent || !isDeepStrictEqual(definitionOf(before), definitionOf(terms));
  if (before?.value === value && !isRedefined) return controlView(before);

  const after = { name, agent, ...definitionOf(terms), value, updatedBy: signatureOf(actor), updatedAt: tx.now };
  await replaceControl(tx, after, after);
  const definitions = isRedefined && {
    old_definition: before && definitionOf(before),
    definition: definitionOf(after),
  };
  record(tx, actor, "control.set", name, {
    detail: { of: agent || undefined, from: before?.value, to: value, ...definitions },
  });
  return controlView(after);
}

export const setControl = verb({
  does: "set controls",
  right: "manage_agents",
  input: setControlInput,
  output: control,
  run: (actor, input) =>
    write(async (tx) => {
      if (input.agent) (await directory.read(tx)).named(input.agent);
      const board = await controlBoard.read(tx);
      const isNew = !board.at(input.name, input.agent);
      if (input.only_new && !isNew) {
        throw new Refusal(409, "exists", `There is a control "${input.name}" already. Change it, or use another name.`);
      }
      if (isNew && board.all.length >= MAX_CONTROLS) {
        throw new Refusal(409, "too_many", `There are ${MAX_CONTROLS} controls already. Remove some.`);
      }
      return setControlIn(tx, actor, input, input);
    }),
});
