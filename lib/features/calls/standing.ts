import { DEFAULT_EXPIRY_SECONDS } from "@/lib/contracts/calls";
import { SECOND } from "@/lib/platform/clock";
import type { Holds, Mark } from "../switch/holds";
import { isOpen, isQueued, KEY_REVOKED, type Progress, UNDO, wasDecidedByGate } from "./call";
import { type Change, CLOSED, changed, refusedByHold, UNDECIDED } from "./change";

/** As after a hold, the holder of the next key may ask for the same call anew. */
function refusedByRevocation({ placedBy, at }: Mark): Change {
  const why = `${placedBy} revoked the agent's key before this ran.`;
  return {
    ...refusedByHold({ kind: "stop", placedBy, reason: null }, at),
    code: KEY_REVOKED,
    why,
    decisionReason: why,
  };
}

function effectOf(mark: Mark, call: Progress): Change | undefined {
  const { kind, at } = mark;
  // An undo is a person's request, not the key's.
  if (kind === "revocation") return call.code === UNDO ? undefined : refusedByRevocation(mark);
  const hold = { ...mark, kind };
  if (hold.kind === "stop") return refusedByHold(hold, at);
  // A queued item is frozen for as long as `release` sees the pause.
  if (call.state === "waiting" || isQueued(call)) return undefined;
  // Who approved it, and their edits, stay on the card.
  return wasDecidedByGate(call) ? refusedByHold(hold, at) : { state: "waiting", dueAt: call.expiresAt };
}

/** An agent asks again when its approval lapses. Nobody would for an outbox item, so it goes back to the inbox. */
function askedAgainBy<C extends Progress>(call: C, at: number): C {
  if (!isQueued(call) || call.dueAt === null || call.dueAt > at) return call;
  const expiresAt = call.dueAt + DEFAULT_EXPIRY_SECONDS * SECOND;
  const why = "It could not be sent within 30 minutes of its approval, so it needs a new one.";
  const timing = { expiresAt, dueAt: expiresAt, announceAt: call.dueAt, announced: false };
  return changed(call, { ...UNDECIDED, ...timing, state: "waiting", code: "lapsed", why }, call.dueAt);
}

/**
 * Where a call really stands, given its row, the holds since it was written, and the time. A hold rewrites no
 * call, so placing one costs the same however many wait. Everything that reads a call goes through here.
 */
export function standing<C extends Progress>(stored: C, holds: Holds, now: number): C {
  if (!isOpen(stored)) return stored;
  let call = stored;
  const hasLapsed = (at: number) => call.dueAt !== null && call.dueAt <= at;

  for (const mark of holds.marksSince(call.markSeq, call.agent)) {
    call = askedAgainBy(call, mark.at);
    if (hasLapsed(mark.at)) break;
    // Nothing is released under a drill's hold either, but what was approved before it still is afterwards.
    const effect = mark.isDrill ? undefined : effectOf(mark, call);
    if (effect) call = changed(call, effect, mark.at);
    if (!isOpen(call)) return call;
  }
  call = askedAgainBy(call, now);
  return hasLapsed(now) ? changed(call, { ...CLOSED, state: "expired" }, now) : call;
}
