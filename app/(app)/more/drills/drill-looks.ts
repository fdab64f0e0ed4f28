import { Check, CircleHelp, CircleSlash, Timer, TriangleAlert } from "lucide-react";
import type { Look } from "@/app/_ui/badge";
import type { DrillSummary } from "@/lib/contracts/drills";

export const DRILLS = "/more/drills";

export const DRILL_LOOKS: Record<DrillSummary["status"], Look> = {
  running: { label: "Running", tone: "info", icon: Timer },
  passed: { label: "Passed", tone: "go", icon: Check },
  failed: { label: "Failed", tone: "danger", icon: TriangleAlert },
  inconclusive: { label: "Nothing tested", tone: "plain", icon: CircleHelp },
  interrupted: { label: "Interrupted", tone: "warn", icon: CircleSlash },
};
