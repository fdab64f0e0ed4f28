import { type PersonActor, SYSTEM } from "@/lib/contracts/actor";
import type { Row } from "@/lib/platform/runtime";
import { record } from "../audit/record";
import { recordRefusalIn } from "../audit/record-refusal";
import { type Call, isOpen } from "../calls/call";
import { denialAt, refusedByRule } from "../calls/change";
import type { GateContext } from "../calls/gate-context";
import { inStrides } from "../calls/in-strides";
import { auditDetail } from "../calls/release";
import { toolOf } from "./destination";
import { isAddressedTo } from "./item";

export function discard({ tx, ledger }: GateContext, person: PersonActor, call: Call, reason?: string): Call {
  record(tx, person, "call.denied", call.agent, { reason, detail: { ...auditDetail(call), channel: person.channel } });
  return ledger.change(call, denialAt(tx.now, person.email, person.channel, reason));
}

/** An approval is for one address. Returns whether the item was meant for one that its destination no longer has. */
export function discardIfMisaddressed(gate: GateContext, call: Call, destination: Row.Destination | null): boolean {
  if (!isOpen(call) || isAddressedTo(call, destination)) return false;
  const why = destination ? "Its destination has a new address." : "Its destination was removed.";
  gate.ledger.change(call, refusedByRule({ code: "destination_changed", why }, gate.tx.now));
  recordRefusalIn(gate.tx, SYSTEM, "call.refused", call.agent, { reason: why, detail: auditDetail(call) });
  return true;
}

export const discardMisaddressed = (name: string) =>
  inStrides({ door: "outbox", state: { in: ["waiting", "approved"] }, tool: toolOf(name) }, async (gate) => {
    const destination = await gate.tx.db.destination.findUnique({ where: { name } });
    return gate.ledger.all.filter((call) => discardIfMisaddressed(gate, call, destination)).length;
  });
