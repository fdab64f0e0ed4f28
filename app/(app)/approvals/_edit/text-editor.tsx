import { type ComponentProps, useLayoutEffect, useRef } from "react";

type TextEditorProps = ComponentProps<"textarea"> & { value: string; caret?: number };

const CELL = "col-start-1 row-start-1 whitespace-break-spaces px-2 py-1 text-base";

/** A textarea as tall as its text, which an unseen copy of the text makes room for. */
export function TextEditor({ caret, ...area }: TextEditorProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const at = caret ?? field.current?.value.length ?? 0;
    field.current?.setSelectionRange(at, at);
    field.current?.focus({ preventScroll: caret !== undefined });
  }, [caret]);

  return (
    <div className="-mx-2 -my-1 grid grid-cols-1">
      <div aria-hidden className={`${CELL} invisible`}>{`${area.value} `}</div>
      <textarea
        ref={field}
        rows={1}
        {...area}
        className={`${CELL} wrap-anywhere resize-none overflow-hidden rounded-lg bg-page outline-1 outline-edge outline-offset-0 focus:outline-2 focus:outline-link aria-invalid:outline-danger`}
      />
    </div>
  );
}
