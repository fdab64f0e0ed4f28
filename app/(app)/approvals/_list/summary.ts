import type { Action } from "@/lib/contracts/calls";
import { glanceAt } from "@/lib/contracts/glance";

export interface Page<Item> {
  items: Item[];
  next_cursor?: string;
}

/** What a row needs. A preview can be a quarter of a megabyte, and stays on the server. */
export function summaryOf(call: Action) {
  const { id, title, agent, kind, revision, expires_at, reversibility, run_id, session_id } = call;
  const { text, isWhole } = glanceAt(call);
  return {
    ...{ id, title, agent, kind, revision, expires_at, reversibility },
    isUntrusted: call.untrusted.length > 0,
    // An agent names its own conversations, so two may use the same name.
    run: (run_id ?? session_id) && `${agent} ${run_id ?? session_id}`,
    /** Present only when the call may be approved from this text alone. */
    wholeText: isWhole ? text : undefined,
  };
}
export type Summary = ReturnType<typeof summaryOf>;

export const summariesOf = ({ items, next_cursor }: Page<Action>): Page<Summary> => ({
  items: items.map(summaryOf),
  next_cursor,
});
