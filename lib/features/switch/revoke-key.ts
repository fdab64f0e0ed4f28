import { signatureOf } from "@/lib/contracts/actor";
import { agentTarget } from "@/lib/contracts/agents";
import { DONE, done } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { updateAgent } from "../agents/directory";
import { record } from "../audit/record";
import { verb } from "../verb";
import { markRevocation } from "./place-hold";

/** Anyone may have had the key, so the mark refuses the agent's open calls in the same commit, however many they are. */
export const revokeKey = verb({
  does: "revoke an agent's key",
  right: "manage_agents",
  input: agentTarget,
  output: done,
  run: (actor, { slug }) =>
    write(
      async (tx) => {
        const before = await updateAgent(tx, slug, { keyHash: null, keyHint: null });
        if (!before.keyHash) return DONE;
        await markRevocation(tx, slug, signatureOf(actor));
        record(tx, actor, "agent.key_revoked", slug);
        return DONE;
      },
      { urgent: true },
    ),
});
