"use client";

import { type ReactNode, type SyntheticEvent, use, useState } from "react";
import { DraftContext } from "@/app/_session/draft-context";
import { ApiError } from "./api";
import { Banner, ErrorBanner } from "./banner";
import { Button } from "./button";
import type { ButtonLook } from "./button-look";
import { useRequest } from "./use-request";

/** What `onSubmit` gives when it has only taken a step, and the form goes on. */
export const NOT_YET = Symbol();

interface FormProps {
  /** Gets the named fields. What it throws is shown, and what was typed stays. */
  onSubmit: (fields: Record<string, string>, form: HTMLFormElement) => unknown;
  /** Runs once the server has confirmed: in a sheet, its `close`. */
  onDone?: () => void;
  submit: ReactNode;
  variant?: ButtonLook["variant"];
  /** Shown after success, for a form that stays on the screen. */
  success?: string;
  /** Takes the form's place once there is one: a token or a link that is shown once. */
  result?: ReactNode;
  /** False when `onSubmit` leaves the page. */
  refresh?: boolean;
  disabled?: boolean;
  children?: ReactNode;
}

/** Words a refusal of one field by its label on the screen, in place of its name on the wire. */
function byLabel(failure: unknown, form: HTMLFormElement): unknown {
  const [issue] = (failure instanceof ApiError && failure.body?.issues) || [];
  const field = issue && form.elements.namedItem(issue.path.split(".")[0] ?? "");
  const label = field && "labels" in field && (field as HTMLInputElement).labels?.[0]?.textContent;
  return issue && label ? new Error(`“${label}”${/^[a-z]/.test(issue.message) ? "" : ":"} ${issue.message}.`) : failure;
}

export function Form(props: FormProps) {
  const { onSubmit, onDone, submit, variant = "primary", success, result, refresh, disabled, children } = props;
  const { run, pending, error } = useRequest({ refresh });
  const [succeeded, setSucceeded] = useState(false);
  const draft = use(DraftContext);

  async function send(event: SyntheticEvent<HTMLFormElement>) {
    event.preventDefault();
    // React passes a submit up through portals, to a form that holds this one's sheet.
    event.stopPropagation();
    if (pending || draft?.conflict) return;
    const form = event.currentTarget;
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    setSucceeded(false);
    let outcome: unknown;
    const isDone = await run(async () => {
      try {
        outcome = await onSubmit(fields, form);
      } catch (failure) {
        throw byLabel(failure, form);
      }
    });
    if (!isDone || outcome === NOT_YET) return;
    draft?.forget();
    setSucceeded(true);
    onDone?.();
  }

  if (result) return result;
  return (
    <form method="post" onSubmit={send} onInput={() => setSucceeded(false)} className="flex flex-col gap-4">
      {children}
      {draft?.conflict}
      <ErrorBanner message={error} />
      {succeeded && success && <Banner role="status" tone="go" title={success} />}
      <Button
        type="submit"
        size="large"
        variant={variant}
        disabled={disabled || Boolean(draft?.conflict)}
        pending={pending}
      >
        {submit}
      </Button>
    </form>
  );
}
