// A condition's value as a person types it. Types matter: the gate never takes "5" for 5.
import { readNumber } from "@/app/(app)/approvals/_edit/typed-number";
import { type Condition, type Op, takesList } from "@/lib/contracts/rules";

type Scalar = Exclude<Condition["value"], unknown[]>;

const WORDS = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const QUOTED = /^["“](.*)["”]$/s;
const NUMERAL = /^[-−+]? ?(?!0\d)[\d.,]*\d$/;
const CONTROL = /^control\s*:/i;

export const takesNumber = (op: Op) => /^[gl]te?$/.test(op);

function readScalar(typed: string, op: Op): Scalar {
  const text = typed.trim();
  const quoted = QUOTED.exec(text)?.[1];
  if (quoted !== undefined && !takesNumber(op)) return quoted;
  if (CONTROL.test(text) || op === "is_command") return text;
  if (takesNumber(op) || NUMERAL.test(text)) {
    const { value, problem } = readNumber(text);
    if (problem === undefined) return value;
    throw new Error(`“${text}”: ${problem}${takesNumber(op) ? "" : " If it is text, put it in quotes."}`);
  }
  const word = WORDS.get(text.toLowerCase());
  return word === undefined ? text : word;
}

/** Throws a sentence for the form when the text is ambiguous. */
export function readValue(typed: string, op: Op): Condition["value"] {
  if (!takesList(op)) return readScalar(typed, op);
  const lines = typed.split(/[\r\n]+/).filter((line) => line.trim());
  const joined = lines.find((line) => !QUOTED.test(line.trim()) && /[,;]/.test(line));
  if (joined) throw new Error(`“${joined.trim()}”: put each value on a line of its own, or this one in quotes.`);
  return lines.map((line) => readScalar(line, op));
}

function scalarText(value: Scalar): string {
  if (typeof value !== "string") return String(value);
  const isMistakable = WORDS.has(value.toLowerCase()) || NUMERAL.test(value) || /^$|^[\s"“]|\s$|[,;]/.test(value);
  return isMistakable ? `"${value}"` : value;
}

export const valueText = (value: Condition["value"]) => [value].flat().map(scalarText).join("\n");
