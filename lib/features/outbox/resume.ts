// The switch knows nothing of calls, so the verb is here, where it can deal with what the hold has frozen.
import type { PersonActor } from "@/lib/contracts/actor";
import { liftedHold, type ResumeInput, resumeInput } from "@/lib/contracts/switch";
import { Refusal } from "@/lib/platform/refusal";
import { directory } from "../agents/directory";
import { saveUnsavedPauses } from "../switch/hold-at-once";
import { currentHolds } from "../switch/holds";
import { resumeScope } from "../switch/resume-scope";
import { verb } from "../verb";
import { discardFrozen } from "./discard-frozen";
import { countItems } from "./read-items";

/** The agents with frozen items that this resume would start again. None, if it is going to be refused. */
async function thawing(actor: PersonActor, { hold_id: expectedId, keep_paused, agent, tag }: ResumeInput) {
  const [agents, holds] = [await directory.read(), await currentHolds()];
  const kept = new Set(keep_paused.map((slug) => agents.named(slug).slug));
  const hold = holds.on({ agent, tag });
  if (!hold || (expectedId && expectedId !== hold.id)) return { slugs: [], items: 0 };
  const lines = Object.entries((await countItems(actor, {})).frozen).filter(
    ([slug]) =>
      !kept.has(slug) && agents.has(slug) && holds.covering(agents.named(slug)).every(({ id }) => id === hold.id),
  );
  return { holdId: hold.id, slugs: lines.map(([slug]) => slug), items: lines.reduce((sum, [, n]) => sum + n, 0) };
}

function itemsFrozen(items: number, holdId?: string): Refusal {
  const message = `${items} ${items === 1 ? "item is" : "items are"} frozen in the outbox. Say whether to send or discard ${items === 1 ? "it" : "them"}.`;
  return new Refusal(409, "items_frozen", message, { frozen: items, hold_id: holdId });
}

export const resume = verb({
  does: "resume agents",
  right: "resume",
  input: resumeInput,
  output: liftedHold,
  async run(actor, input) {
    await saveUnsavedPauses();
    const { holdId, slugs, items } = await thawing(actor, input);
    if (items > 0 && input.frozen === "ask") throw itemsFrozen(items, holdId);
    if (items === 0 || input.frozen === "send") {
      return { ...(await resumeScope(actor, input)), outbox: { sending: items, discarded: 0 } };
    }
    // First, because they would start to go the moment that the hold is lifted.
    const { discarded } = await discardFrozen(actor, { agents: slugs, hold_id: holdId, reason: input.reason });
    return { ...(await resumeScope(actor, { ...input, hold_id: holdId })), outbox: { sending: 0, discarded } };
  },
});
