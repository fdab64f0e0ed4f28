"use client";

import { Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/app/_ui/api";
import { Banner, ErrorBanner } from "@/app/_ui/banner";
import { Spinner } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";
import { useHydrated } from "@/app/_ui/use-hydrated";
import { useRequest } from "@/app/_ui/use-request";
import { Visible } from "@/app/_ui/visible";
import type { Effect } from "@/lib/contracts/incidents";
import { JsonBlock } from "../../../approvals/_card/exact";

interface UndoTickProps {
  path: string;
  name: string;
  isDone: boolean;
  isLocked: boolean;
  /** The rest of the line. */
  children: ReactNode;
}

export function UndoTick({ path, name, isDone, isLocked, children }: UndoTickProps) {
  const { run, pending, error } = useRequest();
  const hydrated = useHydrated();
  return (
    <>
      <label className="grid size-12 shrink-0 cursor-pointer place-items-center *:[grid-area:1/1]">
        <input
          type="checkbox"
          aria-label={`Undone: ${name}`}
          className={`size-5 accent-link ${pending ? "opacity-0" : ""}`}
          checked={isDone}
          disabled={isLocked || !hydrated}
          onChange={() => pending || run(() => api("PUT", path, { undone: !isDone }))}
        />
        {pending && <Spinner size={20} />}
      </label>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5 text-sm text-soft">
        <div className="pt-3 empty:hidden">
          <ErrorBanner message={error} />
        </div>
        {children}
      </div>
    </>
  );
}

interface SendUndoProps {
  path: string;
  request: NonNullable<Effect["undo_request"]>;
  cautions: string[];
}

function SendUndoForm({ path, request, cautions, onDone }: SendUndoProps & { onDone: () => void }) {
  // What the person read. If the address changes meanwhile, the server refuses.
  const [{ method, target_url, body }] = useState(request);
  return (
    <Form submit="Send the undo" onSubmit={() => api("POST", `${path}/send-undo`, { target_url })} onDone={onDone}>
      <p className="card px-4 py-3 font-mono text-sm">
        <b>{method}</b> <Visible text={target_url} />
      </p>
      {body !== undefined && <JsonBlock value={body} />}
      {cautions.length > 0 && (
        <Banner tone="warn" title="Check the call first">
          {cautions.join(" ")}
        </Banner>
      )}
    </Form>
  );
}

export function SendUndoButton(props: SendUndoProps) {
  const label = (
    <>
      <Undo2 size={16} /> Send the undo…
    </>
  );
  return (
    <SheetButton
      size="small"
      variant="primary"
      label={label}
      title="Send this undo?"
      description="The agent wrote it, and Allstop has not checked it. It goes as your own request, even while the hold is on."
    >
      {(close) => <SendUndoForm {...props} onDone={close} />}
    </SheetButton>
  );
}
