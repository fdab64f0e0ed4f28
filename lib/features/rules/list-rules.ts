import { z } from "zod";
import { rule, rulesQuery } from "@/lib/contracts/rules";
import { now } from "@/lib/platform/clock";
import { verb } from "../verb";
import { isInForce, rulebook } from "./rulebook";

export const listRules = verb({
  does: "see the rules",
  right: "read",
  input: rulesQuery,
  output: z.object({ items: z.array(rule) }),
  async run(_actor, { agent }) {
    const { all } = await rulebook.read();
    return { items: all.filter((each) => isInForce(each, now()) && (!agent || !each.agent || each.agent === agent)) };
  },
});
