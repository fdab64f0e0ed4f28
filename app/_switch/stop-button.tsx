"use client";

import { OctagonX } from "lucide-react";
import { api } from "@/app/_ui/api";
import type { ButtonLook } from "@/app/_ui/button-look";
import { Form } from "@/app/_ui/form";
import { ReasonField } from "@/app/_ui/reason-field";
import { SheetButton } from "@/app/_ui/sheet";
import { type Scope, scopeName } from "@/app/_ui/state-looks";
import { IrreversibleWarning } from "./irreversible-warning";
import { HOLD_REASONS } from "./reasons";

export function StopButton({ scope, ...look }: ButtonLook & { scope: Scope }) {
  return (
    <SheetButton
      {...look}
      label={
        <>
          <OctagonX size={18} /> Stop…
        </>
      }
      aria-label={`Stop ${scopeName(scope)}…`}
      draft={{ name: `stop.${scope.agent ?? ""}/${scope.tag ?? ""}` }}
      title={`Stop ${scopeName(scope)}?`}
      description="Harder than a pause: work in progress is aborted and every waiting call is denied. Resuming brings neither back."
    >
      {(close) => (
        <Form
          submit="Stop now"
          variant="danger"
          onSubmit={({ reason }) => api("POST", "/v1/switch/stop", { ...scope, reason })}
          onDone={close}
        >
          <IrreversibleWarning {...scope} />
          <ReasonField choices={HOLD_REASONS} />
        </Form>
      )}
    </SheetButton>
  );
}
