// What the holder of a claim says about its run is accepted under a hold.
import type { AgentActor } from "@/lib/contracts/actor";
import { Refusal } from "@/lib/platform/refusal";
import type { Tx } from "@/lib/platform/writer";
import { claimIdOf, noSuchRun, type Run, runIdOf, WITHOUT_PAYLOAD } from "./run";
import { settleRun } from "./watch-claims";

const claimLost = (cause: string) =>
  new Refusal(409, "claim_lost", `${cause} Nothing was saved. Stop working on it, or claim it again.`);

export const alreadyFinished = ({ status }: Run) =>
  new Refusal(409, "run_finished", `This run has already finished as ${status}.`, { current_status: status });

/** A claim that a hold ended may still write until the next is made, so that no finished step is forgotten. */
export async function claimedRun(tx: Tx, actor: AgentActor, claimId: string): Promise<Run> {
  const where = { id: runIdOf(claimId), agent: actor.name };
  const stored = (await tx.db.run.findFirst({ where, omit: WITHOUT_PAYLOAD })) as Run | null;
  if (!stored) throw noSuchRun();
  if (claimIdOf(stored) !== claimId) {
    throw claimLost(`"${stored.instance}" has claimed this run since, and each claim has its own run_id.`);
  }
  const run = await settleRun(tx, stored);
  if (run.status === "lapsed") {
    throw claimLost(
      `This claim lapsed: "${run.instance}" exited, or neither read the flag nor saved a checkpoint for ${run.lapseSeconds} seconds.`,
    );
  }
  return run;
}
