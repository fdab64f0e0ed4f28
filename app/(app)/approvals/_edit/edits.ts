import { argumentAt, isEditable } from "@/lib/contracts/arguments";
import type { Action } from "@/lib/contracts/calls";
import type { Json } from "@/lib/contracts/fields";
import { fromFieldText, toFieldText } from "./field-text";
import { type Reading, readNumber } from "./typed-number";

export const PREVIEW_PATH = "preview.body";

export type Scalar = string | number | boolean;
/** What a person typed over the value at `path`, and how it reads. */
export type Edit = Reading<Scalar> & { path: string; typed: string };

export const payloadPath = (argument: string) => (argument ? `payload.${argument}` : "payload");
export const argumentOf = (path: string) => path.slice("payload.".length);

/** An edit keeps a value's type, and null or an empty list has no other value of its type. */
export const isScalar = (value: Json | undefined): value is Scalar => value !== undefined && typeof value !== "object";

export const fieldTextOf = (value: Scalar) => (typeof value === "string" ? toFieldText(value) : String(value));

function valueAt(call: Action, path: string) {
  if (path === PREVIEW_PATH) return (call.edited_preview ?? call.preview).body;
  return call.payload === undefined ? undefined : argumentAt(call.payload, argumentOf(path));
}

function read(typed: string, path: string, current: Scalar): Reading<Scalar> {
  if (typed === fieldTextOf(current)) return { value: current };
  if (typeof current === "number") return readNumber(typed);
  if (typeof current === "boolean") return { value: typed === "true" };
  // A phone's keyboard adds a space after a word, which would spoil an address or an id.
  const isBare = path !== PREVIEW_PATH && current === current.trim();
  return { value: fromFieldText(isBare ? typed.trim() : typed, current) };
}

/** The typed texts that change something, or cannot be read. */
export function editsOf(call: Action, texts: Record<string, string>): Edit[] {
  return Object.entries(texts).flatMap(([path, typed]) => {
    const current = valueAt(call, path);
    if (!isScalar(current) || !isEditable(path, call.editable)) return [];
    const reading = read(typed, path, current);
    return reading.value === current ? [] : [{ ...reading, path, typed }];
  });
}
