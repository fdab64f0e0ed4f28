// What the verbs with which a person changes one item share.
import type { ItemState } from "@/lib/contracts/outbox";
import { write } from "@/lib/platform/writer";
import { type Call, noSuchCall } from "../calls/call";
import { conflict } from "../calls/decide-call";
import { type GateContext, openGate } from "../calls/gate-context";
import { itemView, stateOf } from "./item";

const STANDS: Record<ItemState, string> = {
  waiting: "is waiting for an approval",
  queued: "is queued",
  frozen: "is frozen",
  sending: "is being sent",
  sent: "has been sent",
  failed: "has failed",
  unknown: "has left, and may have arrived",
  discarded: "has been discarded",
};

export async function changeItem(
  { id, revision }: { id: string; revision?: number },
  from: ItemState[],
  change: (gate: GateContext, call: Call) => Call | Promise<Call>,
) {
  const changed = await write(async (tx) => {
    const gate = await openGate(tx, [id]);
    const call = gate.ledger.byId(id);
    if (call?.door !== "outbox") throw noSuchCall();
    if (!from.includes(stateOf(call))) throw conflict(call, "wrong_state", `This item ${STANDS[stateOf(call)]}.`);
    if (revision !== undefined && revision !== call.revision) {
      throw conflict(call, "changed", "This item has changed since it was shown. Look at it again.");
    }
    const after = await change(gate, call);
    await gate.ledger.save();
    return after;
  });
  return itemView(changed);
}
