import { ClockTime } from "@/app/_ui/time";
import type { Action } from "@/lib/contracts/calls";

const BY_GATE: Record<string, string> = { switch: "the switch", rule: "a rule" };
const THROUGH: Record<string, string> = {
  web: "in the app",
  push: "from a notification",
  api: "through the API",
  slack: "in Slack",
};

/** "Approved with edits by sam@example.com from a notification, 23:04". */
export function DecidedBy({ decision }: { decision: NonNullable<Action["decision"]> }) {
  const { verdict, channel, decided_by, decided_at, diff } = decision;
  const gate = BY_GATE[channel];
  const [yes, no] = gate ? ["Allowed", "Refused"] : [diff ? "Approved with edits" : "Approved", "Denied"];
  return (
    <>
      {verdict === "approve" ? yes : no} by {gate ?? `${decided_by} ${THROUGH[channel] ?? `through ${channel}`}`},{" "}
      <ClockTime at={decided_at} />
    </>
  );
}
