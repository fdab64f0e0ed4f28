import { useEffect, useRef, useState } from "react";
import { usePersonId } from "@/app/_session/person-id";
import { loadDraft, saveDraft } from "@/app/_session/saved-drafts";
import type { Summary } from "./summary";

const DRAFT = "selection";
/** Enough for a reload or a look at another app. Someone who comes back later expects a plain list. */
const KEPT_SECONDS = 15 * 60;

interface Kept {
  agent?: string;
  revisions: Record<string, Summary["revision"]>;
}

/**
 * The selected calls, or nothing while none are being selected. A selection outlives a reload, but only for calls that
 * are in the list once it `isReady`, at the revision that was selected. The others are forgotten for good.
 */
export function useSelection(waiting: Summary[], agent: string | undefined, isReady: boolean) {
  const personId = usePersonId();
  const [ids, setIds] = useState<string[]>();
  const mayRestore = useRef(true);

  function select(calls?: Summary[]) {
    mayRestore.current = false;
    setIds(calls?.map((call) => call.id));
    const kept = calls && { agent, revisions: Object.fromEntries(calls.map((call) => [call.id, call.revision])) };
    saveDraft(personId, DRAFT, kept satisfies Kept | undefined, Date.now() / 1000 + KEPT_SECONDS);
  }

  useEffect(() => {
    if (!isReady || !mayRestore.current) return;
    const kept = loadDraft<Kept>(personId, DRAFT);
    const same = waiting.filter(({ id, revision }) => kept && kept.agent === agent && kept.revisions[id] === revision);
    select(same.length ? same : undefined);
  });

  const chosen = waiting.filter((call) => ids?.includes(call.id));
  const toggle = (id: string) => select(waiting.filter((call) => chosen.includes(call) !== (call.id === id)));
  return { isSelecting: ids !== undefined, chosen, select, toggle };
}
