// An item is a call that came in by the outbox's door. This is the outbox's reading of such a call.
import type { CallState } from "@/lib/contracts/calls";
import { type Json, toSeconds } from "@/lib/contracts/fields";
import type { Item, ItemState } from "@/lib/contracts/outbox";
import { now } from "@/lib/platform/clock";
import { type Prisma, type Row, reader } from "@/lib/platform/runtime";
import { directory } from "../agents/directory";
import { type Call, PROGRESS, payloadOf } from "../calls/call";
import { isHeldBack } from "../calls/release";
import { standing } from "../calls/standing";
import { currentHolds } from "../switch/holds";
import { joinAddress, type Route } from "./address";
import { destinationOf, destinationsByName, sendTime } from "./destination";

/** An item's payload, as rules and the card see it. */
interface Sendable extends Route {
  method: string;
  body?: Json;
}

export const sendableOf = (call: Call) => payloadOf(call) as unknown as Sendable;

/** The code of a released item that may or may not have arrived. */
export const OUTCOME_UNKNOWN = "outcome_unknown";

export const QUEUED = { door: "outbox", state: "approved" } as const;
export const SENDING = { door: "outbox", state: "released", code: { not: OUTCOME_UNKNOWN } } as const;
export const UNKNOWN = { door: "outbox", state: "released", code: OUTCOME_UNKNOWN } as const;

export const ITEM = {
  ...PROGRESS,
  ...{ tool: true, title: true, why: true, decidedAt: true, decidedBy: true, decisionReason: true },
  ...{ resultDetail: true, createdAt: true, updatedAt: true },
} as const satisfies Prisma.CallSelect;
export type ItemRow = Pick<Call, keyof typeof ITEM>;

const STATE_OF: Record<CallState, ItemState> = {
  waiting: "waiting",
  approved: "queued",
  released: "sending",
  executed: "sent",
  failed: "failed",
  denied: "discarded",
  refused: "discarded",
  expired: "discarded",
  withdrawn: "discarded",
};

export const stateOf = ({ state, code }: Pick<Call, "state" | "code">): ItemState =>
  state === "released" && code === OUTCOME_UNKNOWN ? "unknown" : STATE_OF[state];

/** The address is compared too, since it may have changed between a request's arrival and its commit. */
export function isAddressedTo(call: Call, destination: Row.Destination | null): boolean {
  if (!destination || call.createdAt < destination.addressedAt) return false;
  return call.targetUrl === joinAddress(destination.url, sendableOf(call));
}

function whyUnsent({ state, why, decidedBy, decisionReason }: ItemRow): string | undefined {
  if (state === "waiting" || state === "refused") return why;
  if (state === "denied") return `Discarded by ${decidedBy}${decisionReason ? `: ${decisionReason}` : "."}`;
  if (state === "expired") return "Nobody decided in time.";
  return state === "withdrawn" ? "The agent withdrew it." : undefined;
}

export async function itemViews(rows: ItemRow[]): Promise<Item[]> {
  const [agents, holds, destinations] = await Promise.all([
    directory.read(),
    currentHolds(),
    destinationsByName(reader()),
  ]);
  return rows.map((row) => {
    const call = standing(row, holds, now());
    const isFrozen = call.state === "approved" && isHeldBack(call, holds.covering(agents.named(call.agent)));
    const state = isFrozen ? "frozen" : stateOf(call);
    const destination = state === "queued" ? destinations.get(destinationOf(call)) : undefined;
    return {
      id: call.id,
      agent: call.agent,
      destination: destinationOf(call),
      title: call.title,
      state,
      detail: [whyUnsent(call) ?? destination?.lastMiss, call.resultDetail].filter(Boolean).join(" ") || undefined,
      send_at: destination && toSeconds(sendTime(call, destination)),
      revision: call.revision,
      created_at: toSeconds(call.createdAt),
      updated_at: toSeconds(call.updatedAt),
    };
  });
}

export const itemView = async (row: ItemRow) => (await itemViews([row]))[0] as Item;
