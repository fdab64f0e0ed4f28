import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { isEditable } from "@/lib/contracts/arguments";
import type { Action } from "@/lib/contracts/calls";
import { Editable } from "../_edit/editable";
import { PREVIEW_PATH } from "../_edit/edits";
import type { Draft } from "../_edit/use-draft";
import { ExactText } from "./exact";
import { ColouredDiff, MAX_RENDERED_LENGTH, RenderedMarkdown } from "./preview-body";

export function Preview({ call, draft }: { call: Action; draft?: Draft }) {
  const [wantsSource, setWantsSource] = useState(false);
  const { format, body } = call.edited_preview ?? call.preview;
  const ownDraft = isEditable(PREVIEW_PATH, call.editable) ? draft : undefined;
  if (!body && !ownDraft) return null;

  const canRender = format === "markdown" && body.length <= MAX_RENDERED_LENGTH;
  function show(text: string) {
    if (!text) return <i className="text-soft">Empty</i>;
    if (format === "diff") return <ColouredDiff body={text} />;
    return canRender && !wantsSource ? <RenderedMarkdown body={text} /> : <ExactText text={text} />;
  }

  return (
    <section aria-label="Preview" className="card">
      <Editable
        path={PREVIEW_PATH}
        name="preview"
        value={body}
        draft={ownDraft}
        textClass={format === "diff" ? "font-mono text-sm" : ""}
        heading={
          <>
            <h2>{format === "markdown" && !canRender ? "Preview, as source because it is long" : "Preview"}</h2>
            {canRender && (
              <Button
                variant="quiet"
                size="small"
                className="-outline-offset-2 -mx-1"
                onClick={() => setWantsSource(!wantsSource)}
              >
                {wantsSource ? "Show formatted" : "Show source"}
              </Button>
            )}
          </>
        }
      >
        {(shown) => show(String(shown))}
      </Editable>
    </section>
  );
}
