import { agentTarget, callbackSecret } from "@/lib/contracts/agents";
import { verb } from "../verb";
import { directory } from "./directory";
import { callbackSecretOf } from "./keys";

export const readCallbackSecret = verb({
  does: "see an agent's callback secret",
  right: "manage_agents",
  input: agentTarget,
  output: callbackSecret,
  run: async (_actor, { slug }) => ({ secret: callbackSecretOf((await directory.read()).named(slug).slug) }),
});
