import { isJsonObject, type Json } from "@/lib/contracts/fields";

const spaced = (name: string) => name.replaceAll("_", " ");

function inWords(value: Json | undefined): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "nothing";
  if (!isJsonObject(value)) return String(value ?? "") || "nothing";
  return inWords(Object.entries(value).map(([name, each]) => `${spaced(name)} ${inWords(each)}`));
}

/** "from 5 to 10". Of something with many fields, only those that changed: "daily budget from nothing to 50". */
export function changeInWords(from: Json | undefined, to: Json | undefined): string {
  if (!isJsonObject(from) || !isJsonObject(to)) return `from ${inWords(from)} to ${inWords(to)}`;
  const changed = Object.keys({ ...from, ...to }).filter(
    (name) => JSON.stringify(from[name]) !== JSON.stringify(to[name]),
  );
  return changed.map((name) => `${spaced(name)} ${changeInWords(from[name], to[name])}`).join("; ");
}
