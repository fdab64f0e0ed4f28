"use client";

import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { ReasonField } from "@/app/_ui/reason-field";
import { SheetButton } from "@/app/_ui/sheet";
import { HOLD_REASONS } from "./reasons";

export function ExplainButton({ holdId }: { holdId: string }) {
  return (
    <SheetButton
      key={holdId}
      draft={{ name: `explain.${holdId}` }}
      size="small"
      variant="raised"
      label="Add a reason"
      title="Why the pause?"
      description="Your team sees the reason, and so do the agents that are held."
    >
      {(close) => (
        <Form
          submit="Save reason"
          onSubmit={({ reason }) => api("PUT", `/v1/holds/${holdId}/reason`, { reason })}
          onDone={close}
        >
          <ReasonField choices={HOLD_REASONS} />
        </Form>
      )}
    </SheetButton>
  );
}
