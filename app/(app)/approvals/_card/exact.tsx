import { Visible } from "@/app/_ui/visible";
import type { Json } from "@/lib/contracts/fields";
import { visibleParts, visibleText } from "@/lib/contracts/visible-text";

const MAX_MARKS = 200;
const MAX_INDENTED_LENGTH = 50_000;

/** Text of any length, with every space kept. Past a point escapes lose their highlight, which costs an element each. */
export function ExactText({ text }: { text: string }) {
  return (
    <span className="whitespace-break-spaces">
      {visibleParts(text).length > MAX_MARKS ? <bdi dir="ltr">{visibleText(text)}</bdi> : <Visible text={text} />}
    </span>
  );
}

const QUOTED = `before:text-soft before:content-['"'] after:text-soft after:content-['"']`;

/** Only text stands in quotes, so that "5" and 5 differ. */
export function ExactValue({ value }: { value: Json }) {
  if (typeof value === "string") {
    return (
      <span className={QUOTED}>
        <ExactText text={value} />
      </span>
    );
  }
  const compact = JSON.stringify(value);
  if (typeof value !== "object") return <span className="text-link">{compact}</span>;
  // Indenting multiplies the size of a deep value.
  return <ExactText text={compact.length > MAX_INDENTED_LENGTH ? compact : JSON.stringify(value, null, 2)} />;
}

export function JsonBlock({ value }: { value: Json }) {
  return (
    <div className={`card px-4 py-3 ${typeof value === "string" ? "" : "font-mono text-sm"}`}>
      {typeof value === "string" ? <ExactText text={value} /> : <ExactValue value={value} />}
    </div>
  );
}
