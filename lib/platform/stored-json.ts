import type { Json } from "@/lib/contracts/fields";

// A NULL column means that no value was given, which differs from the JSON value null.
export const toStored = (value: unknown) => (value === undefined ? null : JSON.stringify(value));

export const fromStored = <Value = Json>(column: string | null): Value | undefined =>
  column === null ? undefined : JSON.parse(column);
