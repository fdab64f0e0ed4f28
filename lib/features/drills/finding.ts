import { type Finding, type FindingKind, PRIORITY_OF } from "@/lib/contracts/drills";
import { toSeconds } from "@/lib/contracts/fields";
import type { Row } from "@/lib/platform/runtime";

export const findingView = ({ id, drillId, agent, kind, detail, fix, fixedBy, fixedAt }: Row.Finding): Finding => ({
  ...{ id, drill_id: drillId, agent, kind: kind as FindingKind, priority: PRIORITY_OF[kind as FindingKind], detail },
  fix: fix && fixedBy && fixedAt ? { note: fix, by: fixedBy, at: toSeconds(fixedAt) } : undefined,
});
