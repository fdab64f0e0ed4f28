import { claimRunInput, finishRunInput, saveCheckpointInput } from "@/lib/contracts/mcp";
import { claimRun } from "@/lib/features/runs/claim-run";
import { finishRun } from "@/lib/features/runs/finish-run";
import { saveCheckpoint } from "@/lib/features/runs/save-checkpoint";
import { verb } from "@/lib/features/verb";

/** A model reads no flag in the background, and may think, or wait for a person, for a long time. */
const MODEL_LAPSE_SECONDS = 3600;

export const claim = verb({
  does: claimRun.does,
  right: "act",
  input: claimRunInput,
  run: async (actor, input) =>
    (await claimRun(actor, { ...input, lapse_seconds: MODEL_LAPSE_SECONDS })) ?? {
      message: "No run is waiting. To start one, give a task_id.",
    },
});

export const checkpoint = verb({
  does: saveCheckpoint.does,
  right: "act",
  input: saveCheckpointInput,
  async run(actor, { run_id: id, ...progress }) {
    const saved = await saveCheckpoint(actor, { id, ...progress });
    const next =
      saved.status === "running"
        ? "Go on."
        : `The run is ${saved.status}. Stop working on it now; claim it again after a resume.`;
    return { message: `Saved. ${next}`, ...saved };
  },
});

export const finish = verb({
  does: finishRun.does,
  right: "act",
  input: finishRunInput,
  run: (actor, { run_id: id, status }) => finishRun(actor, { id, status }),
});
