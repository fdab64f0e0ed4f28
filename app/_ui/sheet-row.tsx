"use client";

import { type ReactNode, useState } from "react";
import type { DraftSubject } from "@/app/_session/draft-context";
import { Row, type RowProps } from "./list";
import { Sheet } from "./sheet";
import { useHydrated } from "./use-hydrated";

type SheetRowProps = Omit<RowProps, "href" | "button"> & {
  description?: ReactNode;
  draft?: DraftSubject;
  children: (close: () => void) => ReactNode;
};

/** A row of a List that opens a sheet with the same title. */
export function SheetRow({ description, draft, children, ...row }: SheetRowProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Row {...row} button={{ "aria-haspopup": "dialog", disabled: !useHydrated(), onClick: () => setOpen(true) }} />
      {open && (
        <Sheet title={row.title} description={description} draft={draft} onClose={close}>
          {children(close)}
        </Sheet>
      )}
    </>
  );
}
