import type { Reversibility } from "@/lib/contracts/calls";
import { toSeconds } from "@/lib/contracts/fields";
import type { Artifact, RunStatus, RunView, TimelineEntry } from "@/lib/contracts/runs";
import { now } from "@/lib/platform/clock";
import { type Row, scanner } from "@/lib/platform/runtime";
import { fromStored } from "@/lib/platform/stored-json";
import { type Call, PROGRESS } from "../calls/call";
import { standing } from "../calls/standing";
import { currentHolds, type Holds } from "../switch/holds";
import type { EventKind } from "./advance-run";
import { callsOfRun, type Run } from "./run";

const MOST_CALLS = 1000;

interface Reader {
  seesBodies: boolean;
  isAgent: boolean;
}

// Until they are sorted, the entries made here carry milliseconds.

const eventEntry = ({ kind, at, instance, step, status, artifacts }: Row.RunEvent, who: Reader): TimelineEntry => ({
  ...{ kind: kind as EventKind, at, instance, step, status: status as RunStatus },
  artifacts: (who.seesBodies && fromStored<Artifact[]>(artifacts)) || [],
});

async function callEntries(run: Run, holds: Holds, who: Reader): Promise<TimelineEntry[]> {
  const rows = await scanner().call.findMany({
    where: callsOfRun(run),
    orderBy: { id: "desc" },
    select: { ...PROGRESS, tool: true, title: true, reversibility: true, createdAt: true, releasedAt: true },
    take: MOST_CALLS,
  });
  return (rows as Call[]).reverse().map((call) => ({
    kind: "call",
    // What matters to a reader is on which side of a hold it ran.
    at: call.releasedAt ?? call.createdAt,
    action_id: call.id,
    tool: call.tool,
    title: call.title,
    // An agent could take "approved" for a yes.
    state: who.isAgent ? undefined : standing(call, holds, now()).state,
    reversibility: (call.reversibility as Reversibility | null) ?? undefined,
  }));
}

/** The holds that arrived while the run was claimed. */
async function holdEntries(run: Run, holds: Holds, events: Row.RunEvent[]): Promise<TimelineEntry[]> {
  const arrivals = holds.marksSince(0, run.agent).flatMap((mark) => {
    const { kind } = mark;
    const before = mark.at < run.createdAt ? undefined : events.findLast((event) => event.at <= mark.at);
    return before?.status === "running" && kind !== "revocation" ? { mark, kind, step: before.step } : [];
  });
  const rows = await scanner().hold.findMany({
    where: { id: { in: arrivals.map(({ mark }) => mark.holdId) } },
    select: { id: true, reason: true, drillId: true },
  });
  return arrivals.map(({ mark: { holdId: id, placedBy, at }, kind, step }) => {
    const row = rows.find((each) => each.id === id);
    const about = { reason: row?.reason ?? undefined, drill_id: row?.drillId ?? undefined };
    return { kind: "hold", at, step, hold: { id, kind, placed_by: placedBy, ...about } };
  });
}

export async function timelineOf(run: Run, who: Reader): Promise<Pick<RunView, "timeline" | "truncated">> {
  const holds = await currentHolds();
  const events = await scanner().runEvent.findMany({ where: { runId: run.id }, orderBy: { seq: "asc" } });
  const calls = await callEntries(run, holds, who);
  const entries = [
    ...events.map((event) => eventEntry(event, who)),
    ...calls,
    ...(await holdEntries(run, holds, events)),
  ];
  return {
    timeline: entries.sort((a, b) => a.at - b.at).map((entry) => ({ ...entry, at: toSeconds(entry.at) })),
    truncated: run.dropped > 0 || calls.length === MOST_CALLS,
  };
}
