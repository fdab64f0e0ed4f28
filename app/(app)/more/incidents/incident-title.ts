import { scopeName } from "@/app/_ui/state-looks";
import type { IncidentSummary } from "@/lib/contracts/incidents";

export const incidentTitle = (incident: IncidentSummary) =>
  `${incident.kind === "stop" ? "Stop" : "Pause"} of ${scopeName(incident)}`;
