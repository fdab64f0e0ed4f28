import { Ban, Check, CheckCheck, Clock, Send, TimerOff, TriangleAlert, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Action, CallState } from "@/lib/contracts/calls";
import { Badge, type Look } from "./badge";
import { Row } from "./list";
import { TimeAgo } from "./time";
import { Visible } from "./visible";

export const CALL_LOOKS: Record<CallState, Look> = {
  waiting: { label: "Waiting", tone: "info", icon: Clock },
  approved: { label: "Approved", tone: "go", icon: Check },
  released: { label: "Released, no result", tone: "warn", icon: Send },
  executed: { label: "Done", tone: "go", icon: CheckCheck },
  failed: { label: "Failed", tone: "danger", icon: TriangleAlert },
  denied: { label: "Denied", tone: "danger", icon: X },
  refused: { label: "Refused", tone: "danger", icon: Ban },
  expired: { label: "Expired", tone: "plain", icon: TimerOff },
  withdrawn: { label: "Withdrawn", tone: "plain", icon: Undo2 },
};

interface CallRowProps {
  call: Pick<Action, "id" | "title" | "agent" | "kind" | "state" | "created_at">;
  /** On its agent's own page. */
  hidesAgent?: boolean;
  /** A further line, such as who decided. */
  note?: ReactNode;
}

/** One call in a List. */
export function CallRow({ call, hidesAgent, note }: CallRowProps) {
  const names = [!hidesAgent && call.agent, call.kind !== call.title && call.kind].filter(Boolean);
  return (
    <Row
      href={`/approvals/${call.id}`}
      title={
        <span className="line-clamp-2">
          <Visible text={call.title} />
        </span>
      }
      detail={
        <>
          <Visible text={names.join(" · ")} />
          <div className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1">
            {call.state && <Badge {...CALL_LOOKS[call.state]} />}
            <TimeAgo at={call.created_at} />
          </div>
          {note && <div className="mt-1">{note}</div>}
        </>
      }
    />
  );
}
