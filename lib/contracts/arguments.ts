import type { Json } from "./fields";

/** A value inside a call's arguments. Its path joins keys and indexes with dots, as in `items.0.price`. */
export interface Argument {
  path: string;
  value: Json;
}

// A dot inside a key is escaped, so that no two values share a path.
const escapeKey = (key: string) => (key === "" ? '""' : key.replace(/[\\.["]/g, "\\$&"));

export const childPath = (parent: string, key: string) => (parent ? `${parent}.${escapeKey(key)}` : escapeKey(key));

/** Takes `items[0].price` for `items.0.price`. */
export const normalizePath = (path: string) => path.trim().replace(/(?<!\\)\[(\d+)\]/g, ".$1");

export const isWithin = (path: string, ancestor: string) =>
  ancestor === "" || path === ancestor || path.startsWith(`${ancestor}.`);

/** Every string, number, boolean, null and empty container, in order. Together they are the whole value. */
export function leavesOf(value: Json, path = "", leaves: Argument[] = []): Argument[] {
  const children = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (children.length === 0) leaves.push({ path, value });
  for (const [key, child] of children) leavesOf(child, childPath(path, key), leaves);
  return leaves;
}

export function argumentAt(value: Json, path: string, here = ""): Json | undefined {
  if (path === here) return value;
  if (typeof value !== "object" || value === null) return undefined;
  // Looked up, not searched for, since an object may have a hundred thousand keys.
  const [step = ""] = /^(?:\\.|[^.\\])*/s.exec(path.slice(here ? here.length + 1 : 0)) ?? [];
  const key = step === '""' ? "" : step.replace(/\\(.)/gs, "$1");
  const [next, child] = [childPath(here, key), Object.getOwnPropertyDescriptor(value, key)];
  return child?.enumerable && isWithin(path, next) ? argumentAt(child.value, path, next) : undefined;
}

/** Whether `path` ("preview.body" or "payload.<path>") is among a call's editable paths, or inside one. */
export const isEditable = (path: string, editable: readonly string[]) =>
  editable.some((allowed) => isWithin(path, allowed));
