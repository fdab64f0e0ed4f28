import { diffWordsWithSpace } from "diff";
import { memo } from "react";
import { Banner } from "@/app/_ui/banner";
import { List, Section } from "@/app/_ui/list";
import { Visible } from "@/app/_ui/visible";
import { ExactText, ExactValue } from "../_card/exact";
import type { Change } from "./changes";
import { argumentOf, PREVIEW_PATH } from "./edits";

const REMOVED = "rounded bg-danger-tint text-danger **:text-danger";
const ADDED = "rounded bg-go-tint text-go **:text-go";
const CONTEXT = 60;

/** The card shows the whole text above, so here a long unchanged stretch would only bury the edit. */
function Unchanged({ text }: { text: string }) {
  const characters = [...text];
  if (characters.length < CONTEXT * 4) return <ExactText text={text} />;
  return (
    <>
      <ExactText text={characters.slice(0, CONTEXT).join("")} />
      <span className="my-1 block text-center text-sm text-soft">⋯ unchanged ⋯</span>
      <ExactText text={characters.slice(-CONTEXT).join("")} />
    </>
  );
}

function Difference({ path, before, after }: Change) {
  const isProse =
    typeof before === "string" && typeof after === "string" && (path === PREVIEW_PATH || /\s/.test(before));
  // A rewrite gives no useful diff, and would take long to find one.
  const parts = isProse && diffWordsWithSpace(before, after, { maxEditLength: 200 });
  if (parts) {
    return parts.map(({ value, added, removed }, index) => {
      const Tag = added ? "ins" : "del";
      if (!added && !removed) return <Unchanged key={index} text={value} />;
      return (
        <Tag key={index} className={added ? ADDED : REMOVED}>
          <ExactText text={value} />
        </Tag>
      );
    });
  }
  return (
    <>
      <del className={REMOVED}>{before !== undefined && <ExactValue value={before} />}</del>
      {" → "}
      <ins className={ADDED}>{after !== undefined && <ExactValue value={after} />}</ins>
    </>
  );
}

export const EditDiff = memo(({ changes, hasArguments }: { changes: Change[]; hasArguments: boolean }) => {
  if (!changes.length) return null;
  return (
    <Section title="Edits">
      <List>
        {changes.map((change) => (
          <li key={change.path} className="px-4 py-3">
            <p className="mb-1 text-sm text-soft">
              {change.path === PREVIEW_PATH ? "Preview" : <Visible text={argumentOf(change.path) || "value"} />}
            </p>
            <Difference {...change} />
          </li>
        ))}
      </List>
      {hasArguments && changes.every((change) => change.path === PREVIEW_PATH) && (
        <Banner tone="warn" title="Only the preview was edited">
          The arguments are unchanged. An agent that acts on them will not use this wording.
        </Banner>
      )}
    </Section>
  );
});
