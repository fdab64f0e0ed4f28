import { Row } from "@/app/_ui/list";
import { ClockTime } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { counted } from "@/app/_ui/words";
import { AUDIT_EVENTS, type AuditEntry, type AuditEvent } from "@/lib/contracts/audit";
import { changeInWords } from "./change-words";
import { eventLook } from "./event-groups";

/** What of an entry's detail a person wants at a glance. An export has all of it. */
function notesOf({ detail = {} }: AuditEntry): string[] {
  const { tool, role, of, from, to, count } = detail;
  return [
    tool,
    role && `as ${role}`,
    of && `of ${of}`,
    (from !== undefined || to !== undefined) && changeInWords(from, to),
    typeof count === "number" && counted(count, "more time"),
  ].filter((note): note is string => typeof note === "string" && note !== "");
}

export function EntryRow({ entry }: { entry: AuditEntry }) {
  const { seq, at, actor, event, subject, reason, detail } = entry;
  const { icon, tone } = eventLook(event);
  const callId = detail?.action_id;
  return (
    <Row
      icon={icon}
      tone={tone}
      href={typeof callId === "string" ? `/approvals/${callId}` : undefined}
      title={
        <>
          <Visible text={actor.name} />{" "}
          <span className="font-normal">{AUDIT_EVENTS[event as AuditEvent] ?? event}</span> <Visible text={subject} />
        </>
      }
      detail={
        <>
          {reason && (
            <p className="text-ink">
              “<Visible text={reason} />”
            </p>
          )}
          <ClockTime at={at} /> · <Visible text={[...notesOf(entry), `entry ${seq}`].join(" · ")} />
        </>
      }
    />
  );
}
