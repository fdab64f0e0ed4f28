import { z } from "zod";
import { agentTarget } from "@/lib/contracts/agents";
import { nothing } from "@/lib/contracts/fields";
import { agentState } from "@/lib/contracts/switch";
import { directory } from "../agents/directory";
import { gatherPresence } from "../agents/instance-rows";
import { verb } from "../verb";
import { agentView } from "./agent-view";
import { currentHolds } from "./holds";
import { readSwitch } from "./read-switch";

export const listAgents = verb({
  does: "see the agents",
  right: "read",
  input: nothing,
  output: z.object({ items: z.array(agentState) }),
  run: async (actor) => ({ items: (await readSwitch(actor, {})).agents }),
});

export const readAgent = verb({
  does: "see an agent",
  right: "read",
  input: agentTarget,
  output: agentState,
  async run(_actor, { slug }) {
    const [agents, holds] = await Promise.all([directory.read(), currentHolds(), gatherPresence()]);
    return agentView(agents.named(slug), holds);
  },
});
