import { useEffect, useEffectEvent } from "react";

/** Runs `action` on a key such as "j" or "Shift+a", unless the person is typing or a sheet is open. */
export function useShortcut(shortcut: string, action: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (`${event.shiftKey ? "Shift+" : ""}${event.key?.toLowerCase()}` !== shortcut) return;
    if (document.querySelector("[role=dialog], :is(textarea, select, input:not([type=checkbox])):focus")) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
