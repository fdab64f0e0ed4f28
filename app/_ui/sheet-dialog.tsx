"use client";

import * as Dialog from "@radix-ui/react-dialog";
import { setNonce } from "get-nonce";
import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { focusArea } from "@/app/_pwa/keep-focus";
import { DraftContext, type DraftSubject } from "@/app/_session/draft-context";
import { SheetDraft } from "@/app/_session/sheet-draft";
import { Visible } from "./visible";

export interface SheetDialogProps {
  title: ReactNode;
  description?: ReactNode;
  /** With it, what is typed outlives the sheet and the app. A field that takes a secret needs `data-secret`. */
  draft?: DraftSubject;
  onClose: () => void;
  children: ReactNode;
}

// Radix adds a style element to hold the page still, which the content security policy admits only with the nonce.
setNonce(document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? "");

/** The second tap of a double tap lands within this time, on whatever the first one opened. */
const DOUBLE_TAP_MS = 400;

const asVisible = (words: ReactNode) => (typeof words === "string" ? <Visible text={words} /> : words);

export default function SheetDialog({ title, description, draft, onClose, children }: SheetDialogProps) {
  const content = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement);
  const [openedAt] = useState(performance.now());
  const [isScrolled, setIsScrolled] = useState(false);
  const hasTyped = useRef(false);
  const noteTyping = () => {
    hasTyped.current = true;
  };

  function returnFocus(event: Event) {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
    // What the sheet did may have taken its button away.
    if (document.activeElement === document.body) focusArea(document.querySelector("main"));
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/55 motion-safe:animate-fade" />
        <Dialog.Content
          ref={content}
          {...(!description && { "aria-describedby": undefined })}
          onOpenAutoFocus={(event) => {
            // Focus on a field would raise the keyboard over the one-tap choices.
            event.preventDefault();
            content.current?.focus();
          }}
          onCloseAutoFocus={returnFocus}
          onScroll={({ currentTarget }) => setIsScrolled(currentTarget.scrollTop > 0)}
          onInput={noteTyping}
          // A restored draft is sent without any typing, and its answer may be a token that is shown once.
          onSubmitCapture={noteTyping}
          onPointerDownOutside={(event) => {
            // A tap beside a field is how a phone's keyboard is put away, and must not throw out what was typed.
            if (hasTyped.current || event.timeStamp - openedAt < DOUBLE_TAP_MS) event.preventDefault();
          }}
          className="fixed inset-x-0 bottom-0 z-50 mx-auto flex max-h-[92dvh] max-w-lg scroll-pt-17 flex-col gap-4 overflow-y-auto overscroll-contain rounded-t-3xl border-line border-t bg-page px-5 pb-[max(1.25rem,env(safe-area-inset-bottom))] outline-none *:shrink-0 motion-safe:animate-rise sm:top-0 sm:my-auto sm:h-fit sm:rounded-3xl sm:border"
        >
          {/* A title can be any length, so only one line of it stays in view. The whole one scrolls under this bar. */}
          <div
            className={`sticky top-0 z-10 -mx-5 -mb-19 flex h-15 items-center gap-3 border-b px-5 pt-2 ${isScrolled ? "border-line bg-page" : "border-transparent"}`}
          >
            {isScrolled && (
              <div aria-hidden className="truncate font-bold text-[min(1.25rem,22px)] tracking-tight">
                {asVisible(title)}
              </div>
            )}
            <Dialog.Close
              aria-label="Close"
              className="-mr-2 ml-auto grid size-11 shrink-0 place-items-center text-soft"
            >
              <X size={22} />
            </Dialog.Close>
          </div>
          <div className="pt-5">
            <Dialog.Title className="pr-10 font-bold text-xl tracking-tight">{asVisible(title)}</Dialog.Title>
            {description && (
              <Dialog.Description className="mt-1.5 text-soft">{asVisible(description)}</Dialog.Description>
            )}
          </div>
          {draft ? (
            <SheetDraft subject={draft}>{children}</SheetDraft>
          ) : (
            <DraftContext value={undefined}>{children}</DraftContext>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
