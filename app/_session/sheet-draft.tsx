import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Button } from "@/app/_ui/button";
import { DraftContext, type DraftSubject } from "./draft-context";
import { type Fields, fillFields, fingerprintOf, hasSecret, readFields, withoutSecrets } from "./draft-fields";
import { usePersonId } from "./person-id";
import { loadDraft, saveDraft } from "./saved-drafts";
import { StaleEdit } from "./stale-edit";

interface Typed {
  /** The fingerprint of the saved value when the typing began. */
  over: number;
  fields: Fields;
  state: Record<string, unknown>;
  hadSecret: boolean;
}

interface SheetDraftProps {
  subject: DraftSubject;
  children: ReactNode;
}

function Editing({ subject, children, restart }: SheetDraftProps & { restart: () => void }) {
  const personId = usePersonId();
  const root = useRef<HTMLDivElement>(null);
  const latest = fingerprintOf(subject.saved);
  // A form stays with the hold or the calls that it opened for, and so does its draft.
  const [name] = useState(subject.name);
  const [restored, setRestored] = useState(() => loadDraft<Typed>(personId, name));
  const [over] = useState(restored?.over ?? latest);
  const [changed, setChanged] = useState<Typed["state"]>();

  useLayoutEffect(() => {
    if (root.current && restored) fillFields(root.current, restored.fields);
  }, [restored]);

  // After the render, since one field may decide which others there are.
  useEffect(() => {
    if (!root.current || !changed) return;
    const [fields, hadSecret] = [readFields(root.current), hasSecret(root.current)];
    saveDraft(personId, name, { over, fields, state: withoutSecrets(changed), hadSecret } satisfies Typed);
  }, [personId, name, over, changed]);

  const isOutdated = over !== latest;
  const isEdited = Boolean(restored ?? changed);
  useEffect(() => {
    if (isOutdated && !isEdited) restart();
  }, [isOutdated, isEdited, restart]);

  const note = (state: Typed["state"]) => setChanged((before) => ({ ...restored?.state, ...before, ...state }));

  function forget() {
    saveDraft(personId, name);
    setRestored(undefined);
    setChanged(undefined);
  }

  function discard() {
    forget();
    restart();
  }

  function keep() {
    const typed = loadDraft<Typed>(personId, name);
    saveDraft(personId, name, typed && { ...typed, over: latest });
    restart();
  }

  const conflict = isOutdated && isEdited && <StaleEdit what="This" keep={keep} discard={discard} />;
  return (
    <DraftContext value={{ restored: { ...restored?.fields, ...restored?.state }, note, forget, conflict }}>
      {restored && (
        <div className="-my-2 flex items-center justify-between gap-2 text-sm text-soft">
          <p role="status" className="min-w-0 py-2">
            Your unsaved edit is back.
            {restored.hadSecret && " Addresses and secrets are never kept, so type them again."}
          </p>
          <Button variant="quiet" size="small" className="-mr-2.5 shrink-0" onClick={discard}>
            Start over
          </Button>
        </div>
      )}
      <div ref={root} className="flex flex-col gap-4" onChange={() => note({})}>
        {children}
      </div>
    </DraftContext>
  );
}

/** Keeps what is typed in a sheet until its Form succeeds, and brings it back when the same sheet opens again. */
export function SheetDraft(props: SheetDraftProps) {
  const [round, setRound] = useState(0);
  return <Editing key={round} {...props} restart={() => setRound(round + 1)} />;
}
