import { isDeepStrictEqual } from "node:util";
import { formatPatch, structuredPatch } from "diff";
import { argumentAt, childPath, isEditable, isWithin, normalizePath } from "@/lib/contracts/arguments";
import { previewBody } from "@/lib/contracts/calls";
import { isJsonObject, type Json, type JsonObject } from "@/lib/contracts/fields";
import { invalidField } from "@/lib/platform/refusal";
import { fromStored, toStored } from "@/lib/platform/stored-json";
import { type Call, payloadOf } from "./call";

const MOST_EDITS = 200;

const refused = (path: string, message: string) => invalidField(`edited.${path}`, message, 422);

function typeOf(value: Json): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;
}

/** Objects keep their keys. A list may grow or shrink, with items like those that it had. */
function checkSameType(before: Json, after: Json, path: string): void {
  if (typeOf(before) !== typeOf(after))
    throw refused(path, `must stay ${typeOf(before)}, and this is ${typeOf(after)}`);
  if (Array.isArray(before) && Array.isArray(after) && before.length > 0) {
    for (const [index, item] of after.entries()) {
      checkSameType(before[Math.min(index, before.length - 1)] as Json, item, `${path}.${index}`);
    }
  } else if (isJsonObject(before) && isJsonObject(after)) {
    const keys = Object.keys(before);
    if (!isDeepStrictEqual(keys.toSorted(), Object.keys(after).sort())) throw refused(path, "must keep the same keys");
    for (const key of keys) checkSameType(before[key] as Json, after[key] as Json, childPath(path, key));
  }
}

function withArgument(value: Json, path: string, replacement: Json, here: string): Json {
  if (path === here) return replacement;
  if (!isWithin(path, here) || typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(
    ([key, child]) => [key, withArgument(child, path, replacement, childPath(here, key))] as const,
  );
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

function patch(name: string, before: string, after: string): string {
  if (before === after) return "";
  const [old, now] = [before.split("\n"), after.split("\n")];
  // Finding the shortest diff of two long, unlike texts takes seconds, and this runs in the writer's turn.
  const shortest = structuredPatch(name, name, `${before}\n`, `${after}\n`, undefined, undefined, {
    maxEditLength: 300,
  });
  const lines = [...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)];
  const whole = { oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines };
  return formatPatch(
    shortest ?? { oldFileName: name, newFileName: name, oldHeader: undefined, newHeader: undefined, hunks: [whole] },
  );
}

/** The columns that hold a call's edits, with these made on top of any that an earlier approval left. */
export function applyEdits(call: Call, edits: JsonObject): Pick<Call, "editedPreview" | "editedPayload" | "diff"> {
  if (Object.keys(edits).length > MOST_EDITS)
    throw invalidField("edited", `may change at most ${MOST_EDITS} values`, 422);
  const editable: string[] = JSON.parse(call.editable);
  let body = call.editedPreview ?? call.previewBody;
  let payload = payloadOf(call);

  for (const [given, value] of Object.entries(edits)) {
    const path = normalizePath(given);
    const current =
      path === "preview.body" ? body : payload === undefined ? undefined : argumentAt(payload, path, "payload");
    if (!isEditable(path, editable)) {
      throw refused(
        path,
        `is not editable; this call allows ${editable.length > 0 ? editable.slice(0, 10).join(", ") : "no edits"}`,
      );
    }
    if (current === undefined) throw refused(path, "is not among the call's arguments");
    checkSameType(current, value, path);
    if (path === "preview.body") {
      const parsed = previewBody.safeParse(value);
      if (!parsed.success) throw refused(path, parsed.error.issues[0]?.message ?? "is not valid");
      body = parsed.data;
    } else {
      payload = withArgument(payload as Json, path, value, "payload");
    }
  }

  const original = fromStored(call.payload);
  const isPayloadEdited = !isDeepStrictEqual(original, payload);
  const laidOut = (value: Json | undefined) => JSON.stringify(value, null, 2);
  const diff =
    patch("preview", call.previewBody, body) +
    (isPayloadEdited ? patch("payload", laidOut(original), laidOut(payload)) : "");
  return {
    editedPreview: body === call.previewBody ? null : body,
    editedPayload: isPayloadEdited ? toStored(payload) : null,
    diff: diff || null,
  };
}
