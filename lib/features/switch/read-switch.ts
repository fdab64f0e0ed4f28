import { nothing } from "@/lib/contracts/fields";
import { switchView } from "@/lib/contracts/switch";
import { directory } from "../agents/directory";
import { gatherPresence } from "../agents/instance-rows";
import { verb } from "../verb";
import { agentView } from "./agent-view";
import { currentHolds, holdView, stateUnder } from "./holds";

export const readSwitch = verb({
  does: "see the switch",
  right: "read",
  input: nothing,
  output: switchView,
  async run() {
    const [agents, holds] = await Promise.all([directory.read(), currentHolds(), gatherPresence()]);
    return {
      state: stateUnder(holds.on({})),
      holds: holds.active.map(holdView),
      agents: agents.all.map((agent) => agentView(agent, holds)),
    };
  },
});
