import { mayPause, type PersonActor } from "@/lib/contracts/actor";
import type { Hold } from "@/lib/contracts/switch";
import { countWaiting } from "@/lib/features/calls/count-waiting";
import { listCalls } from "@/lib/features/calls/list-calls";
import { listIncidents } from "@/lib/features/incidents/list-incidents";
import { countItems } from "@/lib/features/outbox/read-items";
import { readSwitch } from "@/lib/features/switch/read-switch";

const NEWEST_SHOWN = 3;

/** What the controls of a hold need to know. */
export async function readSituation(me: PersonActor) {
  // Listed before they are counted, so that "deny all" never reaches a call that the count left out.
  const newest = await listCalls(me, { status: "pending", limit: NEWEST_SHOWN });
  const [view, waiting, outbox] = await Promise.all([readSwitch(me, {}), countWaiting(me, {}), countItems(me, {})]);
  const incidents = view.holds.length > 0 ? (await listIncidents(me, {})).items.map(({ id }) => id) : [];
  return { ...view, role: me.role, mayPause: mayPause(me), waiting, outbox, incidents, newestWaiting: newest.items };
}
export type Situation = Awaited<ReturnType<typeof readSituation>>;

export const agentsUnder = (hold: Hold, { agents }: Situation) =>
  agents.filter((agent) => agent.hold_ids.includes(hold.id));

export function resumptionOf(hold: Hold, situation: Situation) {
  const covered = agentsUnder(hold, situation);
  return {
    hold,
    outbox: situation.outbox,
    starting: covered.filter((agent) => agent.hold_ids.length === 1).map((agent) => agent.slug),
    staying: covered.filter((agent) => agent.hold_ids.length > 1).map((agent) => agent.slug),
  };
}
