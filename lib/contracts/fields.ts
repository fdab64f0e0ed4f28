import { z } from "zod";

// Pages may not eval, and zod would try it to find out.
if ("document" in globalThis) z.config({ jitless: true });

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonObject = { [key: string]: Json };

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// Bodies are already JSON when they get here. Rebuilding them, as z.json() does, would drop a "__proto__" key.
export const json = z.unknown() as z.ZodType<Json, Json>;
export const jsonObject = json.refine(isJsonObject, "must be a JSON object").meta({ type: "object" }) as z.ZodType<
  JsonObject,
  JsonObject
>;

const storable = z.refine<string>(
  (value) => !value.includes("\0") && value.isWellFormed(),
  "holds a NUL character or half of a surrogate pair, which cannot be stored exactly",
);

/** For text that is better kept in part than refused. */
export const madeStorable = (text: string) => text.replaceAll("\0", "").toWellFormed();

/** Text that is kept to the letter. */
export const exactText = (max: number) => z.string().max(max).check(storable);

/** Text that a person types: spaces around it mean nothing. */
export const typedText = (max: number) => z.string().trim().min(1, "must not be empty").max(max).check(storable);

/** Absent, null and blank all mean "not given", since forms and other languages send each of them. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .preprocess<unknown, z.ZodOptional<Schema>, z.input<Schema> | null | undefined>(
      (value) => (value === null || (typeof value === "string" && !value.trim()) ? undefined : value),
      schema.optional(),
    )
    .optional();

/** Like `optional`, with a value to use when none is given. */
export const withDefault = <Schema extends z.ZodType>(schema: Schema, fallback: z.output<Schema>) =>
  optional(schema).transform((value) => value ?? fallback);

/** One of a few words, in any letter case. */
export const word = <const Words extends readonly [string, ...string[]]>(words: Words) =>
  z.preprocess<unknown, z.ZodEnum<{ [Word in Words[number]]: Word }>, string>(
    (value) => (typeof value === "string" ? value.trim().toLowerCase() : value),
    z.enum(words),
  );

/** A number that may arrive as text, as it does in a query string. */
export const numeric = (schema: z.ZodNumber) =>
  z.preprocess<unknown, z.ZodNumber, number | string>(
    (value) => (typeof value === "string" && value.trim() && Number.isFinite(Number(value)) ? Number(value) : value),
    schema,
  );

/** The name of an agent or a tag. "Price Bot" and "price-bot" are the same name. */
export const slug = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((value) => value.replace(/\s+/g, "-"))
  .regex(/^[a-z0-9][a-z0-9._-]{0,63}$/, "must be 1 to 64 letters, digits, dots, dashes or underscores");

export const id = typedText(100);
/** The revision of a call that a person was shown. */
export const revision = numeric(z.number().int().min(0));
export const MAX_REASON_LENGTH = 2000;
export const reason = typedText(MAX_REASON_LENGTH);
export const email = z.string().trim().toLowerCase().max(254).regex(z.regexes.html5Email, "must be an email address");
export const httpUrl = z
  .url({ protocol: /^https?$/, error: "must be an http or https address" })
  .max(2048)
  .check(storable);

export const unixSeconds = z.number().meta({ description: "Unix seconds" });
export const toSeconds = (ms: number) => Math.floor(ms / 1000);
export const toSecondsIfSet = (ms: number | null) => (ms === null ? undefined : toSeconds(ms));

export const waitSeconds = withDefault(numeric(z.number().min(0).max(55)), 0);

const moment = numeric(z.number().min(0).max(1e11, "must be in Unix seconds, not milliseconds"));
export const periodFields = { since: optional(moment), until: optional(moment) };

export const pageFields = { limit: withDefault(numeric(z.number().int().min(1).max(100)), 50), cursor: optional(id) };

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), has_more: z.boolean(), next_cursor: z.string().optional() });

const lettersOf = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");

/** Lets other clients' fields by, but not "sessionId" for "session_id": ignoring that could make a call look trusted. */
export function openObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const byLetters = new Map(Object.keys(shape).map((name) => [lettersOf(name), name]));
  return z.looseObject(shape).superRefine((given, context) => {
    for (const name of Object.keys(given)) {
      const meant = Object.hasOwn(shape, name) ? undefined : byLetters.get(lettersOf(name));
      if (meant) context.addIssue({ code: "custom", path: [meant], message: `is misspelt as "${name.slice(0, 100)}"` });
    }
  });
}

export const nothing = z.object({});
export const done = z.object({ ok: z.literal(true) });
export const DONE = { ok: true } as const;

export const errorBody = z.looseObject({
  error: z.string(),
  code: z.string(),
  message: z.string(),
  issues: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
});
export type ErrorBody = z.output<typeof errorBody>;
