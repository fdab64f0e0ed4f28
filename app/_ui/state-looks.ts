import { OctagonX, Pause, Play } from "lucide-react";
import type { Hold, State } from "@/lib/contracts/switch";
import type { Look } from "./badge";

export const STATE_LOOKS: Record<State, Look> = {
  running: { label: "Running", tone: "go", icon: Play },
  paused: { label: "Paused", tone: "warn", icon: Pause },
  stopped: { label: "Stopped", tone: "danger", icon: OctagonX },
};

export const holdLook = (hold: Hold) => STATE_LOOKS[hold.kind === "stop" ? "stopped" : "paused"];

/** What a hold covers: everything, unless it names an agent or a tag. */
export type Scope = Pick<Hold, "agent" | "tag">;

export const coversAll = (scope: Scope) => !scope.agent && !scope.tag;

export const scopeName = (scope: Scope) => scope.agent ?? (scope.tag ? `agents tagged ${scope.tag}` : "everything");

/** "Everything" and "is paused", or "price-bot" and "is stopped". */
export function holdClauses(hold: Hold) {
  const state = `${holdLook(hold).label.toLowerCase()}${hold.drill_id ? " for a drill" : ""}`;
  return hold.tag ? [`Agents tagged ${hold.tag}`, `are ${state}`] : [hold.agent ?? "Everything", `is ${state}`];
}

export const holdSentence = (hold: Hold) => holdClauses(hold).join(" ");
