import { useSyncExternalStore } from "react";
import type { Agent } from "@/lib/contracts/agents";

// A key is sent once. It lives in this tab's memory, and nowhere that outlasts a reload, until it is put away.
const keys = new Map<string, string | undefined>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setFreshKey(slug: string, key: string | undefined) {
  keys.set(slug, key);
  for (const listener of listeners) listener();
}

/** Nothing once the key has been replaced or revoked. */
export function useFreshKey({ slug, key_hint }: Agent) {
  const key = useSyncExternalStore(
    subscribe,
    () => keys.get(slug),
    () => undefined,
  );
  return key_hint && key?.endsWith(key_hint) ? key : undefined;
}
