import { Pencil } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useRef, useState } from "react";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Picker, VERBATIM } from "@/app/_ui/field";
import type { Json } from "@/lib/contracts/fields";
import { fieldTextOf, isScalar, PREVIEW_PATH } from "./edits";
import { TextEditor } from "./text-editor";
import type { Draft } from "./use-draft";

interface EditableProps {
  path: string;
  /** For screen readers. */
  name: string;
  heading: ReactNode;
  value: Json;
  /** Absent when the value may not be edited. */
  draft?: Draft;
  textClass?: string;
  children: (shown: Json) => ReactNode;
}

const BOOLEANS = ["true", "false"].map((value) => ({ value, label: value }));

/** How much text comes before the tap. Rendered markdown has no such place in its source. */
function caretAt({ clientX, clientY, currentTarget }: MouseEvent) {
  const point = document.caretPositionFromPoint?.(clientX, clientY);
  if (!point || !currentTarget.contains(point.offsetNode) || currentTarget.querySelector("[data-rendered]")) return;
  const before = new Range();
  before.setStart(currentTarget, 0);
  before.setEnd(point.offsetNode, point.offset);
  return before.toString().replaceAll("\r", "").length;
}

/** A value that a tap turns into a field, where it stands. */
export function Editable({ path, name, heading, value, draft, textClass = "", children }: EditableProps) {
  const [opened, setOpened] = useState<{ caret?: number }>();
  const editButton = useRef<HTMLButtonElement>(null);
  const problemId = useId();
  const edit = draft?.edits.find((other) => other.path === path);
  const field = draft &&
    isScalar(value) && {
      value: draft.typedAt(path) ?? fieldTextOf(value),
      onChange: (event: { target: { value: string } }) => draft.type(path, event.target.value),
    };

  /** The focus would go with the field, and a keyboard would start again from the top. */
  function leaveField() {
    setOpened(undefined);
    editButton.current?.focus();
  }

  function openAtTap(event: MouseEvent) {
    const isForLink = event.target instanceof Element && event.target.closest("a");
    if (field && !isForLink && getSelection()?.type !== "Range") setOpened({ caret: caretAt(event) });
  }

  return (
    <div className="px-4 pb-3">
      <div className="-mr-3 flex min-h-11 flex-wrap items-center gap-x-2">
        <div className="mr-auto flex min-w-0 flex-1 basis-[6rem] flex-wrap items-center gap-x-2 gap-y-1 py-2.5 text-sm text-soft">
          {heading}
          {edit && <Badge label="Edited" tone="info" />}
        </div>
        {edit && (
          <Button
            variant="quiet"
            size="small"
            className="-mr-3"
            aria-label={`Undo edit of ${name}`}
            onClick={() => draft?.revert(path)}
          >
            Undo
          </Button>
        )}
        {field && (
          <Button
            ref={editButton}
            data-edit
            variant="quiet"
            size="small"
            className="-outline-offset-2"
            aria-label={`${opened ? "Done editing" : "Edit"} ${name}`}
            onClick={() => setOpened(opened ? undefined : {})}
          >
            {opened ? "Done" : <Pencil size={16} />}
          </Button>
        )}
      </div>
      <div className={textClass}>
        {!field || !opened ? (
          // biome-ignore lint/a11y: a shortcut for fingers; the Edit button does the same for everyone
          <div onClick={openAtTap} className={`-mt-1.5 min-h-6 ${field ? "cursor-text" : ""}`}>
            {edit?.problem ? edit.typed : children(edit?.value ?? value)}
          </div>
        ) : typeof value === "boolean" ? (
          <Picker label={name} hideLabel options={BOOLEANS} {...field} />
        ) : (
          <TextEditor
            {...field}
            {...(path !== PREVIEW_PATH && VERBATIM)}
            caret={opened.caret}
            // A decimal keypad has no minus.
            inputMode={typeof value === "number" && value >= 0 ? "decimal" : "text"}
            aria-label={name}
            aria-invalid={Boolean(edit?.problem)}
            aria-describedby={edit?.problem && problemId}
            onKeyDown={(event) => event.key === "Escape" && leaveField()}
          />
        )}
      </div>
      {edit?.problem && (
        <p id={problemId} role="alert" className="mt-3 font-medium text-danger text-sm">
          {edit.problem}
        </p>
      )}
    </div>
  );
}
