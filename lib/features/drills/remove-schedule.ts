import { scheduleTarget } from "@/lib/contracts/drills";
import { DONE, done } from "@/lib/contracts/fields";
import { notFound } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { scopeName } from "../switch/holds";
import { verb } from "../verb";
import { timingInWords } from "./schedule";

export const removeSchedule = verb({
  does: "remove the schedules of drills",
  right: "drill",
  input: scheduleTarget,
  output: done,
  run: (actor, { id }) =>
    write(async (tx) => {
      const row = await tx.db.drillSchedule.findUnique({ where: { id } });
      if (!row) throw notFound("such schedule");
      await tx.db.drillSchedule.deleteMany({ where: { id } });
      tx.changed("drills");
      record(tx, actor, "drill.unscheduled", scopeName(row), { detail: { from: timingInWords(row) } });
      return DONE;
    }),
});
