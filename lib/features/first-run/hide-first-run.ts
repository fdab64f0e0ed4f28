import { z } from "zod";
import { DONE, done } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";

export const hideFirstRun = verb({
  does: "hide the first-run checklist",
  right: "manage_agents",
  input: z.object({ hidden: z.boolean() }),
  output: done,
  async run({ id }, { hidden }) {
    await write((tx) => tx.db.person.updateMany({ where: { id }, data: { hidesFirstRun: hidden } }));
    return DONE;
  },
});
