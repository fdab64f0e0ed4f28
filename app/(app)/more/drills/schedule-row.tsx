import { ConfirmButton } from "@/app/_ui/confirm-button";
import { Row } from "@/app/_ui/list";
import { scopeName } from "@/app/_ui/state-looks";
import { ClockTime } from "@/app/_ui/time";
import { capitalized } from "@/app/_ui/words";
import type { DrillSchedule } from "@/lib/contracts/drills";

export function ScheduleRow({ schedule, mayRemove }: { schedule: DrillSchedule; mayRemove: boolean }) {
  const { id, every, weekday, time, time_zone, next_at } = schedule;
  const day = capitalized(weekday);
  const title = `${every === "week" ? `Every ${day}` : `First ${day} of each ${every}`}, ${time}`;
  return (
    <Row
      title={title}
      detail={
        <>
          Of {scopeName(schedule)} · {time_zone.replaceAll("_", " ")} · next <ClockTime at={next_at} />
        </>
      }
      trailing={
        mayRemove && (
          <ConfirmButton
            size="small"
            variant="quiet"
            className="-mr-3.5"
            label="Remove…"
            title="Remove this schedule?"
            description={`${title}. Its past drills stay.`}
            confirm="Remove"
            request={["DELETE", `/v1/drill-schedules/${id}`]}
          />
        )
      }
    />
  );
}
