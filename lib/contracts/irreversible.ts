import { z } from "zod";
import { optional, slug, unixSeconds } from "./fields";

export const irreversibleQuery = z.object({ agent: optional(slug), tag: optional(slug) });

export const irreversibleCalls = z.object({
  total: z.number(),
  /** The newest few. */
  items: z.array(
    z.object({
      action_id: z.string(),
      agent: z.string(),
      /** Absent when the call names no run and several instances could have made it. */
      instance: z.string().optional(),
      tool: z.string(),
      /** False when no rule says whether the tool can be undone. */
      classified: z.boolean(),
      released_at: unixSeconds,
    }),
  ),
});
export type IrreversibleCalls = z.output<typeof irreversibleCalls>;
