import { Fragment } from "react";
import { visibleParts } from "@/lib/contracts/visible-text";

/** Each break costs an element, so only a name or a sentence gets them. */
const MAX_BREAKABLE_LENGTH = 300;

/** Lets a long name or address wrap between its words, and not inside one. */
function withBreaks(text: string) {
  return text.split(/(?<=\w[_./@])(?=[a-z])/i).map((piece, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {piece}
    </Fragment>
  ));
}

/** Text from an agent or a user. Invisible characters show as escapes, and its direction cannot spill out. */
export function Visible({ text }: { text: string }) {
  const hasLongWord = text.length <= MAX_BREAKABLE_LENGTH && /\S{20}|@/.test(text);
  return (
    <bdi dir="ltr">
      {visibleParts(text).map((part, index) =>
        part.isEscape ? (
          <mark key={index} className="rounded bg-warn-tint px-0.5 font-mono text-[0.85em] text-warn">
            {part.text}
          </mark>
        ) : (
          <Fragment key={index}>{hasLongWord ? withBreaks(part.text) : part.text}</Fragment>
        ),
      )}
    </bdi>
  );
}
