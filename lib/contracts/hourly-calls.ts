import { z } from "zod";
import { unixSeconds } from "./fields";

export const CHARTED_HOURS = 24;

/** What the gate first answered to a call. A held call stays "held", whatever a person then decides. */
export const ANSWERS = ["allowed", "held", "refused"] as const;
export type Answer = (typeof ANSWERS)[number];

export const hourlyCalls = z.object({
  /** The oldest first. The last is the hour that is under way. */
  hours: z.array(z.object({ at: unixSeconds, allowed: z.number(), held: z.number(), refused: z.number() })),
  /** Those that were on during these hours, the newest first. */
  holds: z.array(
    z.object({
      kind: z.enum(["pause", "stop"]),
      agent: z.string().optional(),
      tag: z.string().optional(),
      is_drill: z.boolean(),
      from: unixSeconds,
      until: unixSeconds.optional(),
    }),
  ),
});
export type HourlyCalls = z.output<typeof hourlyCalls>;
