"use client";

import { api } from "@/app/_ui/api";
import { TextArea } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";

export function FixButton({ id, agent }: { id: string; agent: string }) {
  return (
    <SheetButton
      size="small"
      className="mt-2"
      label="Note the fix…"
      draft={{ name: `fix.${id}` }}
      title={`What was fixed in ${agent}?`}
      description="This closes the finding. Run another drill to see that the fix works."
    >
      {(close) => (
        <Form
          submit="Close the finding"
          onSubmit={(fields) => api("POST", `/v1/findings/${id}/fix`, fields)}
          onDone={close}
        >
          <TextArea label="The fix" name="note" required maxLength={2000} />
        </Form>
      )}
    </SheetButton>
  );
}
