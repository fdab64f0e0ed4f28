import { changeRuleInput, rule } from "@/lib/contracts/rules";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { checkedRule, findRule, ruleRow, termsOf } from "./rule";
import { ruleView } from "./rulebook";

/** The rule keeps its id, and with it the calls that it has counted against its limit. */
export const changeRule = verb({
  does: "change rules",
  right: "manage_agents",
  input: changeRuleInput,
  output: rule,
  run: (actor, { id: ruleId, ...input }) =>
    write(async (tx) => {
      const before = await findRule(tx, ruleId);
      const data = ruleRow(actor, await checkedRule(tx, input), tx.now, ruleId);
      const after = ruleView(await tx.db.rule.update({ where: { id: ruleId }, data }));
      tx.changed("rules");
      record(tx, actor, "rule.changed", after.tool, { detail: { from: termsOf(before), to: termsOf(after) } });
      return after;
    }),
});
