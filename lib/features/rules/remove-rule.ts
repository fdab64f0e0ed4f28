import { z } from "zod";
import { DONE, done, id } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findRule, termsOf } from "./rule";

export const removeRule = verb({
  does: "remove rules",
  right: "manage_agents",
  input: z.object({ id }),
  output: done,
  run: (actor, where) =>
    write(async (tx) => {
      const before = await findRule(tx, where.id);
      await tx.db.rule.deleteMany({ where });
      await tx.db.ruleUse.deleteMany({ where: { ruleId: where.id } });
      tx.changed("rules");
      record(tx, actor, "rule.removed", before.tool, { detail: { rule: termsOf(before) } });
      return DONE;
    }),
});
