import { discarded, discardFrozenInput } from "@/lib/contracts/outbox";
import { directory } from "../agents/directory";
import { isQueued } from "../calls/call";
import { inStrides } from "../calls/in-strides";
import { isHeldBack } from "../calls/release";
import { verb } from "../verb";
import { discard } from "./discard-items";
import { QUEUED } from "./item";

/** Only what is frozen, so that a stale tap cannot take what was queued after someone else resumed. */
export const discardFrozen = verb({
  does: "discard outbox items",
  right: "decide",
  input: discardFrozenInput,
  output: discarded,
  async run(actor, { agents, hold_id: holdId, reason }) {
    const known = await directory.read();
    const named = agents && new Set(agents.map((slug) => known.named(slug).slug));
    const count = await inStrides(QUEUED, async (gate) => {
      const holdsOn = (slug: string) =>
        gate.ledger.holds.covering(gate.agents.named(slug)).filter(({ id }) => !holdId || id === holdId);
      const frozen = gate.ledger.all
        .filter((call) => isQueued(call) && (!named || named.has(call.agent)))
        .filter((call) => isHeldBack(call, holdsOn(call.agent)));
      return frozen.map((call) => discard(gate, actor, call, reason)).length;
    });
    return { discarded: count };
  },
});
