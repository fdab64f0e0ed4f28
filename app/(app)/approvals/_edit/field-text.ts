// A textarea hides invisible characters and turns every return into a line feed. These two undo each other.
import { visibleText } from "@/lib/contracts/visible-text";

const usesCrlf = (text: string) => text.includes("\r\n") && !/(?<!\r)\n/.test(text);

export function toFieldText(original: string): string {
  const text = usesCrlf(original) ? original.replaceAll("\r\n", "\n") : original;
  return visibleText(text.replaceAll("⟨U+", "⟨U+27E8⟩U+")).replaceAll("\r", "⟨U+000D⟩");
}

export function fromFieldText(typed: string, original: string): string {
  const text = usesCrlf(original) ? typed.replaceAll("\n", "\r\n") : typed;
  return text.replace(/⟨U\+((?:10|[\dA-F])?[\dA-F]{4})⟩/g, (_, hex) => String.fromCodePoint(Number.parseInt(hex, 16)));
}
