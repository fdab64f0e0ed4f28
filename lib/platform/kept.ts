import type { KeptTopic } from "./change-feed";
import { processState } from "./process-state";

/** The loads of every snapshot, by topic and then by name. */
const loads = processState("kept", () => new Map<string, Map<string, Promise<unknown>>>());

export function keptFor(topic: KeptTopic): Map<string, Promise<unknown>> {
  const kept = loads.get(topic) ?? new Map();
  loads.set(topic, kept);
  return kept;
}

export function forgetKept(topic: string): void {
  loads.get(topic)?.clear();
}
