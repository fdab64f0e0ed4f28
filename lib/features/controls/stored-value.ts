import { toSeconds } from "@/lib/contracts/fields";
import type { KeyedValue, Resets } from "@/lib/contracts/values";
import { DAY, HOUR } from "@/lib/platform/clock";
import type { Row } from "@/lib/platform/runtime";

const PERIODS: Record<Resets, number> = { hourly: HOUR, daily: DAY };

export const nextReset = (resets: Resets, now: number) => (Math.floor(now / PERIODS[resets]) + 1) * PERIODS[resets];

/** A value as it stands now. No job resets counters: one whose period is over simply reads as zero. */
export function valueAt(row: Row.AgentValue, now: number): KeyedValue {
  if (row.resetsAt === null) return { key: row.key, value: JSON.parse(row.value) };
  const resets = row.resets as Resets;
  const isOver = row.resetsAt <= now;
  return {
    key: row.key,
    value: isOver ? 0 : JSON.parse(row.value),
    resets,
    resets_at: toSeconds(isOver ? nextReset(resets, now) : row.resetsAt),
  };
}
