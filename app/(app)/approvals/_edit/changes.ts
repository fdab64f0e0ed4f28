import { leavesOf } from "@/lib/contracts/arguments";
import type { Action } from "@/lib/contracts/calls";
import type { Json } from "@/lib/contracts/fields";
import { type Edit, PREVIEW_PATH, payloadPath } from "./edits";

export interface Change {
  path: string;
  before: Json | undefined;
  after: Json | undefined;
}

const valuesOf = (body: string, payload: Json | undefined) =>
  new Map<string, Json>([
    [PREVIEW_PATH, body],
    ...(payload === undefined ? [] : leavesOf(payload)).map(({ path, value }) => [payloadPath(path), value] as const),
  ]);

/** How the call differs from what the agent sent: by edits that were saved, and by those being typed. */
export function changesOf(call: Action, edits: Edit[]): Change[] {
  if (!edits.length && !call.edited_preview && call.original_payload === undefined) return [];
  const before = valuesOf(call.preview.body, call.original_payload ?? call.payload);
  const after = valuesOf((call.edited_preview ?? call.preview).body, call.payload);
  for (const { path, value } of edits) if (value !== undefined) after.set(path, value);
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after));
}
