import { DAY, HOUR, now, relativeTime } from "@/lib/platform/clock";
import type { HandlerOf } from "@/lib/platform/jobs";
import { write } from "@/lib/platform/writer";
import { directory } from "../agents/directory";
import { type Alert, alertDeciders } from "../alerts/alert";
import { type ActiveHold, currentHolds, type Holds, scopeName, stateUnder } from "../switch/holds";
import { agentsIn, followUpJob } from "../switch/place-hold";
import { takeRoll } from "./take-roll";

async function silenceAlert(hold: ActiveHold, holds: Holds): Promise<Alert | undefined> {
  const roll = await takeRoll(agentsIn(await directory.read(), hold), holds);
  const silent = roll.filter((entry) => entry.status === "silent");
  if (silent.length === 0) return undefined;
  return {
    title: `${silent.length} ${silent.length === 1 ? "instance has" : "instances have"} not confirmed the ${hold.kind}`,
    body: `May still be running: ${[...new Set(silent.map((entry) => entry.agent))].join(", ")}`,
    path: "/",
    tag: `silence ${hold.id}`,
  };
}

const reminder = (hold: ActiveHold): Alert => ({
  title: `Still ${stateUnder(hold)}: ${scopeName(hold)}`,
  body: `${hold.placedBy} ${stateUnder(hold)} it ${relativeTime(hold.placedAt)}.`,
  path: "/",
  tag: `hold ${scopeName(hold)}`,
});

/** First names the instances that stay silent. Then reminds people of the hold: after an hour, and daily. */
export const followUpHold: HandlerOf<typeof followUpJob> = async ({ holdId, about }) => {
  const holds = await currentHolds();
  const hold = holds.active.find(({ id }) => id === holdId);
  if (!hold) return;
  const alert = about === "silence" ? await silenceAlert(hold, holds) : reminder(hold);
  await write(async (tx) => {
    if (alert) await alertDeciders(tx, alert);
    followUpJob.enqueue(tx, { holdId, about: "still_on" }, now() + (about === "silence" ? HOUR : DAY));
  });
};
