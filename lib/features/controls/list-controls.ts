import type { AgentActor } from "@/lib/contracts/actor";
import { CONTROL_PREFIX, type Control, controlList, controlsQuery, PAUSED_CONTROL } from "@/lib/contracts/controls";
import { toSeconds } from "@/lib/contracts/fields";
import { notFound } from "@/lib/platform/refusal";
import { directory } from "../agents/directory";
import { currentHolds } from "../switch/holds";
import { verb } from "../verb";
import { controlBoard, type KnownControl } from "./control-board";

export const controlView = (known: KnownControl): Control => ({
  key: CONTROL_PREFIX + known.name,
  name: known.name,
  type: known.type,
  value: known.value,
  description: known.description,
  options: known.options,
  agent: known.agent || undefined,
  updated_by: known.updatedBy,
  updated_at: toSeconds(known.updatedAt),
});

async function pausedControl(slug?: string): Promise<Control> {
  const agent = slug === undefined ? undefined : (await directory.read()).named(slug);
  const holds = await currentHolds();
  return {
    key: CONTROL_PREFIX + PAUSED_CONTROL,
    name: PAUSED_CONTROL,
    type: "boolean",
    value: (agent ? holds.covering(agent)[0] : holds.on({})) !== undefined,
    description: "True while the agent is paused or stopped. Do no work until it is false.",
  };
}

export async function controlFor(actor: AgentActor, name: string): Promise<Control> {
  if (name === PAUSED_CONTROL) return pausedControl(actor.name);
  const known = (await controlBoard.read()).find(name, actor.name);
  if (!known) throw notFound("such control");
  return controlView(known);
}

/** For one agent, the controls as it sees them. Otherwise all, those of single agents included. */
export const listControls = verb({
  does: "see the controls",
  right: "read_own",
  input: controlsQuery,
  output: controlList,
  async run(actor, query) {
    const agent = actor.kind === "agent" ? actor.name : query.agent;
    const board = await controlBoard.read();
    const controls = [await pausedControl(agent), ...(agent ? board.seenBy(agent) : board.all).map(controlView)];
    return { controls, total: controls.length };
  },
});
