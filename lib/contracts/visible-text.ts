/**
 * Characters that show as nothing, pass for a plain space, or reorder their neighbours. Only tabs, line feeds,
 * the return of a CRLF, and the selector that makes a symbol an emoji are left alone.
 */
const INVISIBLE =
  /((?![\t\n ]|\r\n|(?<=\p{Emoji})(?<![0-9#*])\uFE0F|(?<=[0-9#*])\uFE0F\u20E3)[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

const escaped = (character: string) => `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;

/** Splits text into runs to show as they are and escapes that stand for one invisible character each. */
export function visibleParts(text: string): { text: string; isEscape: boolean }[] {
  return text
    .split(INVISIBLE)
    .map((part, index) => (index % 2 ? { text: escaped(part), isEscape: true } : { text: part, isEscape: false }))
    .filter((part) => part.text);
}

export const visibleText = (text: string) =>
  visibleParts(text)
    .map((part) => part.text)
    .join("");

export const shorten = (text: string, length: number) =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
