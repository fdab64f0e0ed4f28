import type { z } from "zod";

/** A no that the caller should hear, in a sentence that names the cause and the next step. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    /** More fields for the answer's body. `retry_after` also becomes the header. */
    readonly fields: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

// By name, because each bundle has its own copy of the class.
export const isRefusal = (error: unknown): error is Refusal => error instanceof Error && error.name === "Refusal";

export const notFound = (what: string) => new Refusal(404, "not_found", `There is no ${what}. Check the name or id.`);

export const databaseUnavailable = () =>
  new Refusal(503, "database_unavailable", "Allstop cannot use its database. Treat this as a pause, and try again.", {
    retry_after: 1,
  });

function invalid(issues: { path: string; message: string }[], status: 400 | 422 = 400): Refusal {
  const sentences = issues.slice(0, 3).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return new Refusal(status, "invalid_input", `${sentences.join("; ")}.`, { issues: issues.slice(0, 20) });
}

export const invalidField = (path: string, message: string, status?: 400 | 422) => invalid([{ path, message }], status);

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const quick = schema.safeParse(input);
  if (quick.success) return quick.data;
  // Parsed again with our wording, so that good input does not pay for it.
  const { error = quick.error } = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "is required" : undefined),
  });
  throw invalid(error.issues.map(({ path, message }) => ({ path: path.join("."), message })));
}

/** For loops in which one item's refusal must not end the others. Any other error is thrown on. */
export function asRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  throw error;
}
