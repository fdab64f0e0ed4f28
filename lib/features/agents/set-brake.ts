import { isDeepStrictEqual } from "node:util";
import { brake, brakeInput } from "@/lib/contracts/agents";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { directory, updateAgent } from "./directory";

export const setBrake = verb({
  does: "change an agent's automatic brake",
  right: "manage_agents",
  input: brakeInput,
  output: brake,
  run: (actor, { slug, ...thresholds }) =>
    write(async (tx) => {
      const from = (await directory.read(tx)).named(slug).brake;
      const to = { ...from, ...thresholds };
      if (isDeepStrictEqual(from, to)) return to;
      await updateAgent(tx, slug, { brake: to });
      record(tx, actor, "agent.brake_changed", slug, { detail: { from, to } });
      return to;
    }),
});
