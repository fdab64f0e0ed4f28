import type { Actor, AgentActor } from "@/lib/contracts/actor";
import { type Action, action, type Door, readActionInput } from "@/lib/contracts/calls";
import { longPoll } from "@/lib/platform/change-feed";
import { now } from "@/lib/platform/clock";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { currentHolds } from "../switch/holds";
import { situationOf } from "../switch/read-flag";
import { type VerbRequest, verb } from "../verb";
import { type Call, ownCall, WITHOUT_SEARCH, wasReleased } from "./call";
import { callView, wholeView } from "./call-view";
import { openGate } from "./gate-context";
import { alreadyReleased } from "./propose-call";
import { release } from "./release";
import { standing } from "./standing";

export async function findCall(actor: Actor, id: string): Promise<Call> {
  const row = await reader().call.findUnique({ where: { id }, omit: WITHOUT_SEARCH });
  return standing(ownCall(actor, row as Call | null), await currentHolds(), now());
}

/** Waits for something to happen to a call. `look` runs at once, and again whenever something may have. */
export const watchCall = <Answer>(
  id: string,
  seconds: number,
  request: VerbRequest,
  look: () => Promise<Answer>,
  isWorthGiving: (answer: Answer) => boolean,
) => longPoll({ topics: [`call:${id}`, "holds", "agents"], seconds, request }, look, isWorthGiving);

async function readOrRelease(door: Door, actor: AgentActor, id: string, request: VerbRequest): Promise<Action> {
  const { agent, holds } = await situationOf(actor);
  let call = await findCall(actor, id);
  if (call.door !== door) return callView(actor, call);

  if (call.state === "approved" && holds.covering(agent).length === 0) {
    const outcome = await write(async (tx) => {
      const gate = await openGate(tx, [id]);
      gate.agents.behind(actor);
      // An approval is not spent on a request that has gone away.
      const released = request.signal?.aborted ? undefined : await release(gate, ownCall(actor, gate.ledger.byId(id)));
      await gate.ledger.save();
      return { released, call: ownCall(actor, gate.ledger.byId(id)) };
    });
    if (outcome.released) return wholeView(outcome.released);
    call = outcome.call;
  }
  if (wasReleased(call)) throw alreadyReleased(call);
  return callView(actor, call);
}

/** An agent's read that says "approved" is the release, if the call came in through the same door. */
export function readAt(door: Door, actor: Actor, id: string, seconds: number, request: VerbRequest): Promise<Action> {
  const look = async () =>
    actor.kind === "agent" ? readOrRelease(door, actor, id, request) : callView(actor, await findCall(actor, id));
  return watchCall(id, seconds, request, look, ({ status }) => status !== "pending");
}

export const readCall = verb({
  does: "read actions",
  right: "read_own",
  input: readActionInput,
  output: action,
  run: (actor, { id, wait }, request) => readAt("actions", actor, id, wait, request),
});
