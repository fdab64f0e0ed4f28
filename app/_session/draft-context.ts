import { createContext, type ReactNode, use, useState } from "react";

/** What a sheet edits, so that what is typed in it can be kept. */
export interface DraftSubject {
  /** Tells it from everything else that a sheet could edit: `deny.${call.id}`. */
  name: string;
  /** The saved value that the edit would replace. */
  saved?: unknown;
}

interface OpenDraft {
  restored?: Record<string, unknown>;
  note: (state: Record<string, unknown>) => void;
  forget: () => void;
  /** Present while the saved value is newer than the edit: the choice between the two. */
  conflict?: ReactNode;
}

export const DraftContext = createContext<OpenDraft | undefined>(undefined);

/** `useState` that is part of the sheet's draft, named as its field is. A field with a `defaultValue` needs none. */
export function useDraftState<Value>(name: string, initial: Value) {
  const draft = use(DraftContext);
  const [value, setValue] = useState((draft?.restored?.[name] ?? initial) as Value);
  function change(next: Value) {
    setValue(next);
    draft?.note({ [name]: next });
  }
  return [value, change] as const;
}
