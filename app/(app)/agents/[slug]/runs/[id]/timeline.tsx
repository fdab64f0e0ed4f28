import { Flag, Hand, type LucideIcon, Send } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { CALL_LOOKS } from "@/app/_ui/call-row";
import { Link } from "@/app/_ui/link";
import { REVERSIBILITY_LOOKS } from "@/app/_ui/reversibility-looks";
import { STATE_LOOKS } from "@/app/_ui/state-looks";
import { ClockTime } from "@/app/_ui/time";
import { TONES, type Tone } from "@/app/_ui/tones";
import { Visible } from "@/app/_ui/visible";
import type { TimelineEntry } from "@/lib/contracts/runs";
import { RUN_LOOKS } from "../run-row";
import { ArtifactFold } from "./artifact";

type Entry<Kind> = Extract<TimelineEntry, { kind: Kind }>;
type RunEvent = Exclude<TimelineEntry, Entry<"call" | "hold">>;

function Point({ icon: Icon, tone = "plain", children }: { icon: LucideIcon; tone?: Tone; children: ReactNode }) {
  return (
    <li className="group relative flex gap-3 pb-4 last:pb-0">
      <span className="absolute top-8 bottom-0 left-[15px] w-0.5 bg-line group-last:hidden" />
      <span className={`grid size-8 shrink-0 place-items-center rounded-full ${TONES[tone]}`}>
        <Icon size={16} />
      </span>
      <div className="min-w-0 flex-1 pt-1">{children}</div>
    </li>
  );
}

const Heading = ({ at, children }: { at: number; children: ReactNode }) => (
  <div className="flex flex-wrap items-baseline justify-between gap-x-3">
    <span className="min-w-0 font-medium">{children}</span>
    <span className="text-sm text-soft">
      <ClockTime at={at} />
    </span>
  </div>
);

function HoldMark({ at, hold, step }: Entry<"hold">) {
  const { tone, icon } = STATE_LOOKS[hold.kind === "stop" ? "stopped" : "paused"];
  return (
    <Point {...{ icon, tone }}>
      <div className={`-mt-1 rounded-2xl px-4 py-2.5 ${TONES[tone]}`}>
        <Heading at={at}>{hold.drill_id ? "A drill’s pause" : `The ${hold.kind}`} arrived here</Heading>
        <p className="text-ink text-sm">
          <Visible text={`${step === null ? "Before any checkpoint" : `After ${step}`}, by ${hold.placed_by}`} />
          {hold.reason && !hold.drill_id && <Visible text={`: “${hold.reason}”`} />}
        </p>
      </div>
    </Point>
  );
}

function CallPoint({ at, action_id, tool, title, state, reversibility }: Entry<"call">) {
  return (
    <Point icon={Send}>
      <Link href={`/approvals/${action_id}`} className="block min-h-11">
        <Heading at={at}>
          <span className="text-link">
            <Visible text={title === tool ? tool : `${title} (${tool})`} />
          </span>
        </Heading>
        <div className="mt-1 flex flex-wrap gap-1.5">
          <Badge {...REVERSIBILITY_LOOKS[reversibility ?? "unclassified"]} />
          {state && <Badge {...CALL_LOOKS[state]} />}
        </div>
      </Link>
    </Point>
  );
}

function storyOf({ kind, step, status, instance }: RunEvent): [title: string, detail?: string | false] {
  if (kind === "claim") return [`Claimed by ${instance}`, step !== null && `Goes on from ${step}`];
  if (kind === "lapse") return ["The claim lapsed", `${instance} exited or went quiet`];
  if (kind === "finish") return [status === "done" ? "Finished" : "Failed"];
  return [step ?? "", status !== "running" && `Saved as ${status}, and let go`];
}

function EventPoint({ event, showsArtifacts }: { event: RunEvent; showsArtifacts: boolean }) {
  const [title, detail] = storyOf(event);
  const { icon, tone } = RUN_LOOKS[event.status];
  const look = event.kind === "claim" ? { icon: Hand } : event.status === "running" ? { icon: Flag } : { icon, tone };
  return (
    <Point {...look}>
      <Heading at={event.at}>
        <Visible text={title} />
      </Heading>
      {detail && (
        <p className="text-sm text-soft">
          <Visible text={detail} />
        </p>
      )}
      {event.artifacts.map((artifact, index) => (
        <ArtifactFold key={index} artifact={artifact} startsOpen={showsArtifacts} />
      ))}
    </Point>
  );
}

/** `first` is the place of the first entry in the whole timeline, so that an open artifact stays with its entry. */
export function Timeline({ entries, first }: { entries: TimelineEntry[]; first: number }) {
  const newest = entries.findLast((entry) => "artifacts" in entry && entry.artifacts.length > 0);
  return (
    <ol className="px-1">
      {entries.map((entry, index) => {
        const key = first + index;
        if (entry.kind === "hold") return <HoldMark key={key} {...entry} />;
        if (entry.kind === "call") return <CallPoint key={key} {...entry} />;
        return <EventPoint key={key} event={entry} showsArtifacts={entry === newest} />;
      })}
    </ol>
  );
}
