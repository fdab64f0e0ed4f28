import { useEffect, useEffectEvent, useRef } from "react";
import type { Summary } from "./summary";

export const linkTo = (callId: string) => document.querySelector<HTMLElement>(`a[data-call="${callId}"]`);

/** Back from a card, the list is where the person left it: at that call or, if it is decided, the next older one. */
export function useReturnToRow(rows: Summary[], openId?: string) {
  const returnTo = useEffectEvent((closedId: string) => {
    const id = rows
      .map((row) => row.id)
      .sort()
      .findLast((id) => id <= closedId);
    const link = id ? linkTo(id) : null;
    link?.scrollIntoView({ block: "center" });
    link?.focus({ preventScroll: true });
  });
  const lastOpen = useRef(openId);
  useEffect(() => {
    if (lastOpen.current && !openId) returnTo(lastOpen.current);
    lastOpen.current = openId;
  }, [openId]);
}
