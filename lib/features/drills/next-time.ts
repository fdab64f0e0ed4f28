import { Cron } from "croner";
import { type DrillSchedule, WEEKDAYS } from "@/lib/contracts/drills";
import type { Row } from "@/lib/platform/runtime";

export type Timing = Pick<Row.DrillSchedule, "every" | "weekday" | "time" | "timeZone">;

/** The first moment after `after` at which the zone's clocks show the schedule's time. */
export function nextTime({ every, weekday, time, timeZone }: Timing, after: number): number {
  const [hour, minute] = time.split(":").map(Number);
  const day = WEEKDAYS.indexOf(weekday as DrillSchedule["weekday"]) + 1;
  const pattern = `${minute} ${hour} * ${every === "quarter" ? "1,4,7,10" : "*"} ${day}${every === "week" ? "" : "#1"}`;
  return (new Cron(pattern, { timezone: timeZone }).nextRun(new Date(after)) as Date).getTime();
}
