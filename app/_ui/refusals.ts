import { notFound } from "next/navigation";
import { asRefusal } from "@/lib/platform/refusal";

/** Catches a verb's refusal of what an address names: it is malformed, unknown, or not for this person. */
export function orNotFound(error: unknown): never {
  if (asRefusal(error).status < 500) notFound();
  throw error;
}

/** Catches a verb's refusal of a page's query, which the page then shows in place of its list. */
export function orBadQuery(error: unknown): { problem: string } {
  const { status, message, fields } = asRefusal(error);
  if (status >= 500) throw error;
  // A schema's complaint lists the values of the wire, which say nothing to a person.
  const [issue] = (fields.issues ?? []) as { path: string }[];
  const cause = issue?.path ? `Its “${issue.path}” is mistyped or out of date.` : message;
  return { problem: `The address has a filter that cannot be used. ${cause}` };
}
