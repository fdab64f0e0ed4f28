import { isDeepStrictEqual } from "node:util";
import { tagAgentInput } from "@/lib/contracts/agents";
import { DONE, done } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { updateAgent } from "../agents/directory";
import { record } from "../audit/record";
import { verb } from "../verb";
import { covers, savedHolds } from "./holds";
import { markHold } from "./place-hold";

/** It takes the right to resume, since dropping a tag can take an agent out from under a hold. */
export const tagAgent = verb({
  does: "change an agent's tags",
  right: "resume",
  input: tagAgentInput,
  output: done,
  run: (actor, { slug, tags }) =>
    write(async (tx) => {
      const before = await updateAgent(tx, slug, { tags });
      if (isDeepStrictEqual(before.tags, tags)) return DONE;
      for (const hold of (await savedHolds.read(tx)).active) {
        if (covers(hold, { ...before, tags }) && !covers(hold, before)) await markHold(tx, hold, [slug]);
      }
      record(tx, actor, "agent.tagged", slug, { detail: { from: before.tags, to: tags } });
      return DONE;
    }),
});
