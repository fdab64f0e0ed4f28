import { agentKey, registerAgentInput } from "@/lib/contracts/agents";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { directory } from "./directory";
import { newKey } from "./keys";

export const registerAgent = verb({
  does: "add agents",
  right: "manage_agents",
  input: registerAgentInput,
  output: agentKey,
  run: (actor, { slug, tags, expected_every_seconds: expectedEverySeconds }) =>
    write(async (tx) => {
      if ((await directory.read(tx)).has(slug)) {
        throw new Refusal(
          409,
          "name_taken",
          `There is already an agent "${slug}". Choose another name, or give it a new key.`,
        );
      }
      const { key, columns } = newKey();
      await tx.db.agent.create({
        data: { slug, tags: JSON.stringify(tags), expectedEverySeconds, createdAt: tx.now, ...columns },
      });
      tx.changed("agents");
      record(tx, actor, "agent.registered", slug, { detail: { tags } });
      return { slug, key };
    }),
});
