import type { PersonActor } from "@/lib/contracts/actor";
import { changeItemInput, item } from "@/lib/contracts/outbox";
import { record } from "../audit/record";
import type { Call } from "../calls/call";
import { approvalAt, holdWords } from "../calls/change";
import { conflict } from "../calls/decide-call";
import type { GateContext } from "../calls/gate-context";
import { auditDetail } from "../calls/release";
import { verb } from "../verb";
import { destinationOf } from "./destination";
import { isAddressedTo, stateOf } from "./item";
import { changeItem } from "./item-change";

async function approveAgain({ tx, ledger, holdOn }: GateContext, person: PersonActor, call: Call): Promise<Call> {
  const hold = holdOn(call.agent);
  if (hold) throw conflict(call, "held", `Nothing is sent for ${call.agent} until it is resumed. ${holdWords(hold)}`);
  if (call.payload === null) throw conflict(call, "pruned", "Its content is no longer kept. The agent must ask again.");
  if (!isAddressedTo(call, await tx.db.destination.findUnique({ where: { name: destinationOf(call) } }))) {
    throw conflict(call, "destination_changed", "Its destination has moved or gone. The agent must ask again.");
  }
  return ledger.change(call, {
    ...approvalAt(tx.now, person.email, person.channel),
    code: "sent_again",
    resultDetail: stateOf(call) === "unknown" ? "An earlier send may have arrived." : "An earlier send failed.",
    resultPayload: null,
  });
}

/** A new approval of the same item, which goes with the same Idempotency-Key. */
export const sendItemAgain = verb({
  does: "send outbox items again",
  right: "decide",
  input: changeItemInput,
  output: item,
  run: (actor, input) =>
    changeItem(input, ["unknown", "failed"], (gate, call) => {
      record(gate.tx, actor, "outbox.sent_again", call.agent, { reason: input.reason, detail: auditDetail(call) });
      return approveAgain(gate, actor, call);
    }),
});
