import { isSafeNumber } from "lossless-json";

export type Reading<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

const PLAIN = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
// "1,500" is 1500 in London and 1.5 in Berlin. So is "1.500", whose last zero would be idle in a fraction.
const AMBIGUOUS = /^[1-9]\d{0,2}(,\d{3}|\.\d\d0)$/;
const DECIMAL_COMMA = /^\d*,\d+$/;
const GROUPED = /^([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

function withoutSeparators(digits: string) {
  if (PLAIN.test(digits)) return digits;
  if (DECIMAL_COMMA.test(digits)) return digits.replace(",", ".");
  const [, whole, , fraction = "0"] = GROUPED.exec(digits) ?? [];
  return whole && `${whole.replace(/\D/g, "")}.${fraction}`;
}

/** Reads a number as people type it: exactly, or not at all. */
export function readNumber(typed: string): Reading<number> {
  const text = typed.trim().replace(/\s/g, " ");
  const digits = text.replace(/^[-−+] ?/, "");
  if (AMBIGUOUS.test(digits)) {
    const [whole, fraction] = [digits.replace(/\D/, ""), Number(digits.replace(",", "."))];
    return { problem: `${digits} could mean ${whole} or ${fraction}. Type one of those.` };
  }
  const plain = withoutSeparators(digits);
  if (!plain) return { problem: "This must stay a number, such as 50 or 12.5, with no unit or currency sign." };
  if (!isSafeNumber(plain) || Number(plain) > Number.MAX_SAFE_INTEGER)
    return { problem: "This number has too many digits to be kept exactly." };
  return { value: /^[-−]/.test(text) ? 0 - Number(plain) : Number(plain) };
}
