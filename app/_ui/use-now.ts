import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function subscribe(listener: () => void) {
  if (!listeners.size) {
    timer = setInterval(() => {
      for (const tick of listeners) tick();
    }, 1000);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (!listeners.size) clearInterval(timer);
  };
}

/** Something derived from the present in Unix seconds. Renders again only when it changes; undefined on the server. */
export const useNow = <Value extends string | number | boolean>(derive: (now: number) => Value) =>
  useSyncExternalStore<Value | undefined>(
    subscribe,
    () => derive(Math.floor(Date.now() / 1000)),
    () => undefined,
  );
