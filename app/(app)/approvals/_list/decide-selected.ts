import type { z } from "zod";
import { api } from "@/app/_ui/api";
import type { bulkDecided, Verdict } from "@/lib/contracts/calls";
import type { Summary } from "./summary";

/** Decides each call at the revision that was shown. Throws, with the causes, unless all of them were decided. */
export async function decideSelected(calls: Summary[], verdict: Verdict, reason?: string) {
  const { results, succeeded } = await api<z.output<typeof bulkDecided>>("POST", "/v1/actions/bulk-decision", {
    ids: calls.map((call) => call.id),
    revisions: Object.fromEntries(calls.map((call) => [call.id, call.revision])),
    verdict,
    reason,
  });
  const causes = new Set(results.filter((result) => !result.ok).map((result) => result.message));
  const did = verdict === "approve" ? "Approved" : "Denied";
  if (causes.size) throw new Error(`${did} ${succeeded} of ${results.length}. ${[...causes].slice(0, 3).join(" ")}`);
}
