import { AllstopError } from "./errors.js";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function survivesJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return ["string", "boolean", "undefined"].includes(typeof value);
  if (value instanceof Date) return !Number.isNaN(value.getTime());
  if (value === null || Array.isArray(value)) return true;
  return Object.prototype.toString.call(value) === "[object Object]" && !("toJSON" in value && value.toJSON);
}

/** JSON.stringify turns NaN into null and a Map into {}, and a person would approve something else than what runs. */
export const exactJson = (value: unknown): string =>
  JSON.stringify(value, function (this: Record<string, unknown>, key, converted) {
    if (survivesJson(this[key])) return converted;
    const what = key ? `"${key}"` : "The value";
    throw new AllstopError("invalid_input", `${what} cannot be sent exactly as JSON. Send it as a string.`);
  });

/** Dates travel as text. This turns them back, wherever `original` has one. */
export function withDatesOf(original: unknown, json: unknown): unknown {
  if (original instanceof Date && typeof json === "string") {
    if (Number.isNaN(Date.parse(json))) throw new AllstopError("invalid_input", `"${json}" is not a date.`);
    return new Date(json);
  }
  if (Array.isArray(json) && Array.isArray(original)) return json.map((item, at) => withDatesOf(original[at], item));
  if (!isObject(json) || !isObject(original)) return json;
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, withDatesOf(original[key], value)]));
}
