import type { Actor } from "@/lib/contracts/actor";
import { scanner } from "@/lib/platform/runtime";
import { lastGradedDrill } from "../drills/drill";
import { listDrills } from "../drills/read-drills";

/** Done while the last drill that tested an agent to the end passed. One that proves nothing takes no pass back. */
export async function drillStep(actor: Actor) {
  const graded = await lastGradedDrill();
  const passed = graded && (await scanner().drill.count({ where: { status: "passed", startedAt: graded.startedAt } }));
  if (passed) return { isDone: true };
  const [last] = (await listDrills(actor, { limit: 1 })).items;
  // It may have passed between the two reads.
  if (last?.status === "passed") return { isDone: true };
  return { isDone: false, last: last && { id: last.id, status: last.status, note: last.note } };
}
