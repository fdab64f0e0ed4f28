import { z } from "zod";
import { safeNumber } from "./controls";
import { json, optional, pageFields, slug, typedText, unixSeconds, withDefault, word } from "./fields";

export const MAX_VALUES_PER_AGENT = 1000;
export const MAX_VALUE_BYTES = 16_384;

const RESETS = ["hourly", "daily"] as const;
export type Resets = (typeof RESETS)[number];

// Letter case counts, because keys are often made of other systems' ids.
export const valueTarget = z.object({ key: typedText(200).normalize().describe("Letter case counts.") });

export const setValueInput = valueTarget.extend({
  value: json.refine((value) => value !== undefined, "is required").describe("Any JSON, up to 16 KiB."),
});

export const incrementInput = valueTarget.strict().extend({
  by: withDefault(safeNumber, 1).describe("1 unless given. May be negative, or a fraction."),
  resets: optional(word(RESETS)).describe("Start again from zero at each full hour, or at midnight, UTC."),
});

export const keyedValue = z.object({
  key: z.string(),
  value: json,
  resets: z.enum(RESETS).optional(),
  resets_at: unixSeconds.optional(),
});
export type KeyedValue = z.output<typeof keyedValue>;

export const deletedValue = z.object({ key: z.string(), value: z.null(), deleted: z.boolean() });

export const valuesQuery = z.object({ agent: optional(slug), ...pageFields });

export const listedValue = keyedValue.extend({ agent: z.string(), updated_at: unixSeconds });
export type ListedValue = z.output<typeof listedValue>;
