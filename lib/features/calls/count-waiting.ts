import { waitingCount } from "@/lib/contracts/calls";
import { nothing } from "@/lib/contracts/fields";
import { scanner } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { catchUpOnCalls } from "./settle-calls";

export const countWaiting = verb({
  does: "count waiting calls",
  right: "read",
  input: nothing,
  output: waitingCount,
  async run() {
    await catchUpOnCalls();
    const groups = await scanner().call.groupBy({ by: ["agent"], where: { state: "waiting" }, _count: true });
    return {
      total: groups.reduce((sum, group) => sum + group._count, 0),
      by_agent: Object.fromEntries(groups.map((group) => [group.agent, group._count])),
    };
  },
});
