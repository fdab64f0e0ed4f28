import { z } from "zod";
import { drillSchedule } from "@/lib/contracts/drills";
import { nothing } from "@/lib/contracts/fields";
import { scanner } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { scheduleView } from "./schedule";

export const listSchedules = verb({
  does: "see the schedules of drills",
  right: "read",
  input: nothing,
  output: z.object({ items: z.array(drillSchedule) }),
  run: async () => ({
    items: (await scanner().drillSchedule.findMany({ orderBy: { nextAt: "asc" } })).map(scheduleView),
  }),
});
