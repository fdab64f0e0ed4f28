"use client";

import { useDraftState } from "@/app/_session/draft-context";
import { Button } from "./button";
import { Field } from "./field";

/** A form's `reason`: one tap on a common one, or typed. */
export function ReasonField({ choices, required = true }: { choices: readonly string[]; required?: boolean }) {
  const [reason, setReason] = useDraftState("reason", "");
  return (
    <div className="flex flex-col gap-2.5">
      <Field
        label={required ? "Reason" : "Reason (optional)"}
        name="reason"
        placeholder="Type one, or tap one below"
        autoComplete="off"
        maxLength={2000}
        required={required}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
      <div className="flex flex-wrap gap-2 *:grow *:px-2.5">
        {choices.map((choice) => (
          <Button
            key={choice}
            size="small"
            variant={choice === reason ? "primary" : "secondary"}
            aria-pressed={choice === reason}
            onClick={() => setReason(choice)}
          >
            {choice}
          </Button>
        ))}
      </div>
    </div>
  );
}
