import { scheduleAgentInput } from "@/lib/contracts/agents";
import { DONE, done } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { updateAgent } from "./directory";

export const scheduleAgent = verb({
  does: "change how often an agent is expected",
  right: "manage_agents",
  input: scheduleAgentInput,
  output: done,
  run: (actor, { slug, expected_every_seconds: to }) =>
    write(async (tx) => {
      const { expectedEverySeconds: from } = await updateAgent(tx, slug, { expectedEverySeconds: to });
      if (from !== to) record(tx, actor, "agent.scheduled", slug, { detail: { from, to } });
      return DONE;
    }),
});
