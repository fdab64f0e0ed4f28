import { signatureOf } from "@/lib/contracts/actor";
import { drillSchedule, MAX_DRILL_SCHEDULES, scheduleDrillInput } from "@/lib/contracts/drills";
import { newId } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { directory } from "../agents/directory";
import { record } from "../audit/record";
import { scopeName } from "../switch/holds";
import { checkScope } from "../switch/place-hold";
import { verb } from "../verb";
import { nextTime } from "./next-time";
import { scheduleView, timingInWords } from "./schedule";

export const scheduleDrill = verb({
  does: "schedule drills",
  right: "drill",
  input: scheduleDrillInput,
  output: drillSchedule,
  run: (actor, { agent = null, tag = null, wait_seconds: waitSeconds, time_zone: timeZone, ...when }) =>
    write(async (tx) => {
      const plan = { agent, tag, waitSeconds, timeZone, ...when };
      checkScope(await directory.read(tx), plan);
      // A request that is sent twice must not pause agents twice.
      const same = await tx.db.drillSchedule.findFirst({ where: plan });
      if (same) return scheduleView(same);
      if ((await tx.db.drillSchedule.count()) >= MAX_DRILL_SCHEDULES) {
        throw new Refusal(409, "too_many_schedules", `There are ${MAX_DRILL_SCHEDULES} schedules. Remove one first.`);
      }
      const data = { ...plan, id: newId("schedule"), createdBy: signatureOf(actor), nextAt: nextTime(plan, tx.now) };
      await tx.db.drillSchedule.createMany({ data });
      tx.changed("drills");
      record(tx, actor, "drill.scheduled", scopeName(plan), { detail: { to: timingInWords(plan) } });
      return scheduleView(data);
    }),
});
