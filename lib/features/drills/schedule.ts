import type { DrillSchedule } from "@/lib/contracts/drills";
import { toSeconds } from "@/lib/contracts/fields";
import type { Row } from "@/lib/platform/runtime";
import type { Timing } from "./next-time";

export const scheduleView = (row: Row.DrillSchedule): DrillSchedule => ({
  id: row.id,
  agent: row.agent ?? undefined,
  tag: row.tag ?? undefined,
  wait_seconds: row.waitSeconds,
  every: row.every as DrillSchedule["every"],
  weekday: row.weekday as DrillSchedule["weekday"],
  time: row.time,
  time_zone: row.timeZone,
  created_by: row.createdBy,
  next_at: toSeconds(row.nextAt),
});

export const timingInWords = ({ every, weekday, time, timeZone }: Timing) =>
  `every ${every}, ${weekday} ${time} ${timeZone}`;
