import { agentKey, agentTarget } from "@/lib/contracts/agents";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { updateAgent } from "./directory";
import { newKey } from "./keys";

export const rotateKey = verb({
  does: "make a new key for an agent",
  right: "manage_agents",
  input: agentTarget,
  output: agentKey,
  run: (actor, { slug }) =>
    write(async (tx) => {
      const { key, columns } = newKey();
      await updateAgent(tx, slug, columns);
      record(tx, actor, "agent.key_rotated", slug);
      return { slug, key };
    }),
});
