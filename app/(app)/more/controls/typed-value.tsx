import Big from "big.js";
import { Minus, Plus } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { useSavedDraft } from "@/app/_session/use-saved-draft";
import { Button } from "@/app/_ui/button";
import { Field, TextArea } from "@/app/_ui/field";
import { readNumber } from "@/app/(app)/approvals/_edit/typed-number";
import type { ControlValue } from "@/lib/contracts/controls";
import { typedNumber } from "./control-request";

interface TypedValueProps {
  name: string;
  draftName: string;
  value: ControlValue;
  disabled: boolean;
  pending: boolean;
  save(read: () => ControlValue, from: ControlValue): Promise<boolean>;
}

/** One in the number's last decimal place, so that 0.05 steps to 0.06. */
const stepOf = (value: number) => new Big(`1e-${new Big(value).toFixed().split(".")[1]?.length ?? 0}`);

/** A stepper or a text field. Agents see nothing until Save, or they would act on each step on the way. */
export function TypedValue({ name, draftName, value, disabled, pending, save }: TypedValueProps) {
  // `from` is the value that the draft began from: the screen refreshes under it when someone else makes a change.
  const [draft, setDraft] = useSavedDraft<{ text: string; from?: ControlValue }>(draftName);
  // What was saved stays in the field until the screen has caught up with it.
  const [sent, setSent] = useState<string>();
  if (sent !== undefined && !pending) setSent(undefined);
  const text = draft?.text ?? sent ?? `${value}`;
  const change = (next: string) => setDraft({ text: next, from: draft?.from ?? value });
  const field = { label: name, hideLabel: true, value: text, disabled, readOnly: pending };

  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (!draft || pending) return;
    const isSaved = await save(() => (typeof value === "number" ? typedNumber(text) : text), draft.from ?? value);
    // After a refusal the person has been told of the newer value, so saving again replaces it.
    setDraft(isSaved ? undefined : { text });
    if (isSaved) setSent(text);
  }

  function stepButton(saved: number, direction: 1 | -1) {
    const typed = readNumber(text).value;
    return (
      <Button
        aria-label={`${direction > 0 ? "Raise" : "Lower"} ${name}`}
        disabled={typed === undefined}
        onClick={() =>
          pending ||
          change(
            stepOf(saved)
              .times(direction)
              .plus(typed ?? 0)
              .toFixed(),
          )
        }
      >
        {direction > 0 ? <Plus size={20} /> : <Minus size={20} />}
      </Button>
    );
  }

  return (
    <form method="post" onSubmit={submit} className="flex flex-col gap-2">
      {typeof value === "number" ? (
        <div className="grid grid-cols-[auto_minmax(0,1fr)_auto] gap-2">
          {stepButton(value, -1)}
          <Field
            {...field}
            inputMode="decimal"
            autoComplete="off"
            className="text-center font-semibold tabular-nums"
            onChange={(event) => change(event.target.value)}
          />
          {stepButton(value, 1)}
        </div>
      ) : (
        <TextArea
          {...field}
          rows={2}
          className="field-sizing-content"
          onChange={(event) => change(event.target.value)}
        />
      )}
      {(draft || sent !== undefined) && (
        <div className="pairs gap-2">
          <Button disabled={pending} onClick={() => setDraft(undefined)}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" pending={pending}>
            Save
          </Button>
        </div>
      )}
    </form>
  );
}
