import { z } from "zod";
import { httpUrl, numeric, unixSeconds, withDefault } from "./fields";

export const heartbeatInput = z.strictObject({
  url: httpUrl,
  every_seconds: withDefault(numeric(z.number().int().min(10).max(3600)), 60),
});

export const monitoring = z.object({
  heartbeat: z
    .object({
      /** The rest of the address is a secret: whoever has it can make Allstop look alive. */
      origin: z.string(),
      every_seconds: z.number(),
      last: z.object({ at: unixSeconds, accepted: z.boolean(), detail: z.string() }).optional(),
    })
    .optional(),
  /** Present while there is a token. */
  metrics: z.object({ created_at: unixSeconds }).optional(),
});
export type Monitoring = z.output<typeof monitoring>;

export const metricsToken = z.object({ token: z.string(), url: z.string() });
