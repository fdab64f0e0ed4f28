import { APPROVAL_SECONDS } from "@/lib/contracts/calls";
import { SECOND } from "@/lib/platform/clock";
import { digestOf } from "@/lib/platform/crypto";
import { type Call, isOpen, payloadOf, wasReleased, wasStoppedByHold } from "./call";
import { argumentsDigest, type Draft, isAskedAgain } from "./draft";
import type { GateContext } from "./gate-context";

/**
 * How a request relates to the call that it gets back. "released" is the only yes. "edited": a person approved
 * other arguments in place of these. "other_call": its idempotency key belongs to a different call.
 */
export interface Passage {
  call: Call;
  relation: "new" | "same" | "released" | "edited" | "other_call";
}

/** The texts by which a later request finds this call. */
export function handlesFor({ proposal: { actor, door, idempotencyKey }, columns: { digest } }: Draft) {
  return {
    key: idempotencyKey === undefined ? undefined : `key ${digestOf([actor.name, door, idempotencyKey])}`,
    asked: isAskedAgain(door) ? `asked ${digest}` : undefined,
    edited: isAskedAgain(door) ? editedHandle(digest) : undefined,
    refused: `refused ${digest}`,
  };
}
export type Handles = ReturnType<typeof handlesFor>;

const editedHandle = (digest: string) => `edited ${digest}`;

const runningDigest = (call: Call) =>
  call.editedPayload === null ? call.digest : argumentsDigest(call.agent, call.door, call.tool, payloadOf(call));

/** The handle by which the edited arguments find their approval, where a door knows calls by their arguments. */
export const handleOfEdit = (call: Call) =>
  isAskedAgain(call.door) && call.editedPayload !== null ? editedHandle(runningDigest(call)) : undefined;

/** An earlier call that answers this request, if there is one. */
export function earlierCall({ tx, ledger }: GateContext, draft: Draft, handles: Handles): Passage | undefined {
  const { digest, door } = draft.columns;
  const keyed = ledger.byHandle(handles.key);
  // A hold's refusal is not a denial: after resume the same request is a new one. Not so for an outbox item that had
  // left before, and may have arrived.
  const byKey = keyed && (!wasStoppedByHold(keyed) || keyed.resultDetail !== null) ? keyed : undefined;
  if (!isAskedAgain(door)) return byKey && { call: byKey, relation: byKey.digest === digest ? "same" : "other_call" };

  const isThisCall = (call: Call) => call.digest === digest || runningDigest(call) === digest;
  if (byKey && (wasReleased(byKey) || !isThisCall(byKey))) {
    return { call: byKey, relation: wasReleased(byKey) ? "same" : "other_call" };
  }
  const denialStands = (call: Call) =>
    call.state === "denied" && tx.now < (call.decidedAt ?? 0) + APPROVAL_SECONDS * SECOND;
  const live = [byKey, ledger.byHandle(handles.edited), ledger.byHandle(handles.asked)].filter(
    (call) => call && (isOpen(call) || denialStands(call)),
  );
  // An agent that names its approval hears what became of that one, also when it was spent or has lapsed.
  const named = ledger.byId(draft.proposal.approvalId);
  const candidates = [named && !wasStoppedByHold(named) ? named : undefined, ...live];
  const call = candidates.find((each) => each && isThisCall(each));
  if (!call) return undefined;
  return { call, relation: call.state === "approved" && runningDigest(call) !== digest ? "edited" : "same" };
}
