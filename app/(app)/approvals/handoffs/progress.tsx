import { Check, Clock, Headset } from "lucide-react";
import { Badge, type Look } from "@/app/_ui/badge";
import { TimeSince } from "@/app/_ui/time";
import { duration } from "@/app/_ui/words";
import { HANDOFF_REASONS, type Handoff, type HandoffStatus } from "@/lib/contracts/handoffs";

const LOOKS: Record<HandoffStatus, Look> = {
  waiting: { label: "Waiting", tone: "warn", icon: Clock },
  picked_up: { label: "Picked up", tone: "info", icon: Headset },
  closed: { label: "Closed", tone: "plain", icon: Check },
};

export const reasonWords = ({ reasons }: Handoff) => reasons.map((reason) => HANDOFF_REASONS[reason]).join(" · ");

/** Where a hand-off stands, how long its user waited, and who came. */
export function Progress({ handoff: { status, opened_at, picked_up, closed } }: { handoff: Handoff }) {
  const first = picked_up ?? closed;
  return (
    <div className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
      <Badge {...LOOKS[status]} />
      <span>{first ? `Waited ${duration(first.at - opened_at)}` : <TimeSince at={opened_at} />}</span>
      {picked_up && <span className="w-full">Picked up by {picked_up.by}</span>}
      {closed && <span className="w-full">Closed by {closed.by}</span>}
    </div>
  );
}
