import { finished, finishInput } from "@/lib/contracts/runs";
import { write } from "@/lib/platform/writer";
import { heardIn } from "../agents/share-presence";
import { verb } from "../verb";
import { advanceRun } from "./advance-run";
import { alreadyFinished, claimedRun } from "./claim";
import { isFinished } from "./run";

export const finishRun = verb({
  does: "finish runs",
  right: "act",
  input: finishInput,
  output: finished,
  run: (actor, { id, status }) =>
    write(async (tx) => {
      const run = await claimedRun(tx, actor, id);
      // The answer to the first request may have been lost.
      if (run.status === status) return { status };
      if (isFinished(run)) throw alreadyFinished(run);
      await advanceRun(tx, run, { kind: "finish" }, { status });
      heardIn(tx, run.agent, run.instance, "idle", []);
      return { status };
    }),
});
