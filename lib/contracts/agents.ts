import { z } from "zod";
import { numeric, optional, slug, unixSeconds, withDefault } from "./fields";

const tags = z
  .array(slug)
  .max(20)
  .overwrite((names) => [...new Set(names)].sort());
const period = numeric(z.number().int().min(1).max(31_622_400));

export const agentTarget = z.object({ slug });
// Strict, because an agent whose tags were misspelt would run on through their pause.
export const registerAgentInput = z.strictObject({
  slug,
  tags: withDefault(tags, []),
  expected_every_seconds: optional(period),
});
export const scheduleAgentInput = z.strictObject({ slug, expected_every_seconds: period.nullable() });
export const tagAgentInput = z.object({ slug, tags });

const threshold = numeric(z.number().int().min(1).max(1_000_000_000)).nullable();

/** When the system pauses an agent by itself. Null turns a threshold off. */
export const brake = z.strictObject({
  repeats: threshold.meta({ description: "The same call, not a read, this many times in a row with no long gap." }),
  held_per_hour: threshold.meta({ description: "More calls than this sent to the inbox within an hour." }),
  daily_budget: threshold.meta({ description: "More calls than this in a UTC day." }),
});
export type Brake = z.output<typeof brake>;

/** Above the inbox's own limit, so that an agent may fill the inbox once, as a batch job does. */
export const DEFAULT_BRAKE: Brake = { repeats: 100, held_per_hour: 1200, daily_budget: null };

export const brakeInput = brake.partial().extend({ slug });

export const agent = z.object({
  slug: z.string(),
  tags: z.array(z.string()),
  expected_every_seconds: z.number().optional(),
  /** The end of the key, to tell keys apart. Absent once the key is revoked. */
  key_hint: z.string().optional(),
  brake,
  created_at: unixSeconds,
  /** Absent until the agent's first request. */
  seen_at: unixSeconds.optional(),
});
export type Agent = z.output<typeof agent>;

export const agentKey = z.object({ slug: z.string(), key: z.string() });
export const callbackSecret = z.object({ secret: z.string() });
