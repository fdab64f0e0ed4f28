import { nothing } from "@/lib/contracts/fields";
import { addressProblem, firstRun } from "@/lib/contracts/first-run";
import { reader, runtime } from "@/lib/platform/runtime";
import { stillValid } from "../people/find-actor";
import { readSwitch } from "../switch/read-switch";
import { verb } from "../verb";
import { drillStep } from "./drill-step";
import { INSTALLED } from "./note-installed";

/** A device is named when it signs in, after its browser and its system or model. */
const COMPUTER = / on (Windows|macOS|Linux|Chrome OS|an unknown device)$/;

/** Each step is read from what is true now, so that none can be ticked off without being done. */
export const readFirstRun = verb({
  does: "see the first-run checklist",
  right: "manage_agents",
  input: nothing,
  output: firstRun,
  async run(actor) {
    const [{ agents }, person, devices, drill] = await Promise.all([
      readSwitch(actor, {}),
      reader().person.findUnique({ where: { id: actor.id }, select: { hidesFirstRun: true } }),
      reader().credential.findMany({
        where: { personId: actor.id, kind: "device", ...stillValid() },
        select: { name: true, subscriptions: { select: { openedAt: true } } },
      }),
      drillStep(actor),
    ]);
    const phones = devices.filter(({ name }) => !COMPUTER.test(name));
    const subscriptions = phones.flatMap((phone) => phone.subscriptions);
    const address_problem = addressProblem(runtime().config.url);
    const steps = {
      agent: agents.some((agent) => agent.seen_at),
      address: !address_problem,
      installed: phones.some(({ name }) => name.startsWith(INSTALLED)),
      phone: phones.length > 0,
      alerts: subscriptions.length > 0,
      drill: drill.isDone,
      push: subscriptions.some(({ openedAt }) => openedAt !== null),
    };
    return { steps, hidden: person?.hidesFirstRun ?? false, address_problem, last_drill: drill.last };
  },
});
