import type { PersonActor } from "@/lib/contracts/actor";
import { DEFAULT_EXPIRY_SECONDS } from "@/lib/contracts/calls";
import type { OutboxRequest } from "@/lib/contracts/outbox";
import { Refusal } from "@/lib/platform/refusal";
import type { Tx } from "@/lib/platform/writer";
import { type Call, UNDO } from "../calls/call";
import { approvalAt } from "../calls/change";
import { draftOf, waitingCall } from "../calls/draft";
import { openGate } from "../calls/gate-context";
import { findDestination } from "./destination";
import { isAddressedTo } from "./item";
import { callFor } from "./queue-item";

/**
 * Queues the undo of a call as a person's own request. Deny rules and the delay apply as to any item. An earlier
 * item for it that failed goes again, with its Idempotency-Key, so that there are never two that could be sent.
 */
export async function queueUndo(
  tx: Tx,
  person: PersonActor,
  undone: Pick<Call, "agent" | "title">,
  request: OutboxRequest,
  earlierId?: string,
): Promise<Call> {
  const { ledger, judge } = await openGate(tx, earlierId ? [earlierId] : []);
  const destination = await findDestination(tx.db, request.destination);
  const call = callFor(request, destination);
  const { access, why, reversibility = null } = judge(undone.agent, call.tool, call.payload);
  if (access === "deny") throw new Refusal(409, "denied_by_rule", `${why} Change the rule, or undo it by hand.`);

  const draft = draftOf({
    ...call,
    actor: { kind: "agent", name: undone.agent, keyHash: "" },
    door: "outbox",
    title: `Undo: ${undone.title}`,
    seconds: DEFAULT_EXPIRY_SECONDS,
    sources: [],
  });
  const approval = {
    ...approvalAt(tx.now, person.email, person.channel),
    code: UNDO,
    why: "A person sent it from an incident, to undo an earlier call.",
    reversibility,
  };
  const earlier = ledger.byId(earlierId);
  const item =
    earlier?.state === "failed" && isAddressedTo(earlier, destination)
      ? ledger.change(earlier, { ...approval, resultDetail: "An earlier send failed.", resultPayload: null })
      : ledger.add({ ...waitingCall(draft, tx.now, ledger.holds.markSeq), ...approval });
  await ledger.save();
  return item;
}
