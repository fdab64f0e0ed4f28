"use client";

import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Banner } from "./banner";
import { Button, type ButtonProps } from "./button";
import type { SheetDialogProps } from "./sheet-dialog";

function Unloaded({ onClose }: SheetDialogProps) {
  return (
    <div className="gutter bar-text fixed inset-x-0 bottom-(--tab-bar) z-50 mx-auto max-w-lg pb-3">
      <Banner role="alert" tone="danger" title="This could not open" action={<Button onClick={onClose}>Close</Button>}>
        Allstop did not answer. Check your connection, then reload.
      </Banner>
    </div>
  );
}

let loaded: ComponentType<SheetDialogProps> | undefined;

/** A bottom sheet, open for as long as it is rendered. Its code loads at first use. */
export function Sheet(props: SheetDialogProps) {
  // Not `lazy`: React holds back what Suspense reveals for 300 ms, and Stop must open at once.
  const [Dialog, setDialog] = useState(() => loaded);
  useEffect(() => {
    import("./sheet-dialog").then(
      (module) => {
        loaded = module.default;
        setDialog(() => module.default);
      },
      () => setDialog(() => Unloaded),
    );
  }, []);
  return Dialog ? <Dialog {...props} /> : null;
}

type SheetButtonProps = Omit<ButtonProps, "title" | "children"> &
  Pick<SheetDialogProps, "title" | "description" | "draft"> & {
    label: ReactNode;
    children: (close: () => void) => ReactNode;
  };

export function SheetButton({ label, title, description, draft, children, ...button }: SheetButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button aria-haspopup="dialog" {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && (
        <Sheet title={title} description={description} draft={draft} onClose={close}>
          {children(close)}
        </Sheet>
      )}
    </>
  );
}
