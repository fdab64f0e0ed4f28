import { withQuery } from "@/app/_ui/query";
import { readNumber } from "@/app/(app)/approvals/_edit/typed-number";

export const controlPath = ({ name, agent }: { name: string; agent?: string }) =>
  withQuery(`/v1/controls/${encodeURIComponent(name.trim())}`, { agent });

/** Throws, for a form to show, when the text is not plainly one number. */
export function typedNumber(text: string): number {
  const { value, problem } = readNumber(text);
  if (value === undefined) throw new Error(problem);
  return value;
}
