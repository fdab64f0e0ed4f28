"use client";

import type { ComponentProps } from "react";
import { api, type Method } from "./api";
import { Form } from "./form";
import { SheetButton } from "./sheet";

type ConfirmButtonProps = Omit<ComponentProps<typeof SheetButton>, "children"> & {
  /** The words on the button that does it. */
  confirm: string;
  request: [method: Method, path: string, body?: unknown];
};

/** Asks before a request that cannot be undone. Takes no functions, so that server components can use it. */
export function ConfirmButton({ confirm, request, ...sheet }: ConfirmButtonProps) {
  return (
    <SheetButton {...sheet}>
      {(close) => <Form submit={confirm} variant="danger" onSubmit={() => api(...request)} onDone={close} />}
    </SheetButton>
  );
}
