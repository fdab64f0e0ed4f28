"use client";

import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./button";

/** A key, link or snippet, shown whole, with a button that copies it. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const text = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState<"Copied" | "Selected">();

  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      setOutcome("Copied");
    } catch {
      // Browsers give no clipboard to a page on plain http.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      setOutcome("Selected");
    }
    setTimeout(setOutcome, 2500, undefined);
  }

  return (
    <figure aria-label={label} className="card overflow-hidden">
      <figcaption className="flex flex-wrap items-center justify-between border-line border-b pl-4 font-medium text-sm">
        {label}
        <Button variant="quiet" size="small" className="-outline-offset-2 shrink-0" onClick={copy}>
          {outcome ? <Check size={16} /> : <Copy size={16} />}
          <span aria-live="polite">{outcome ?? "Copy"}</span>
          <span className="sr-only">{label}</span>
        </Button>
      </figcaption>
      <pre
        ref={text}
        className="select-all whitespace-pre-wrap wrap-anywhere px-4 py-3 font-mono text-[0.8125rem]/[1.25rem]"
      >
        {value}
      </pre>
    </figure>
  );
}
