import { HANDOFF_REASONS, type Handoff } from "@/lib/contracts/handoffs";
import { MINUTE, now } from "@/lib/platform/clock";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { type Alert, alertDeciders } from "../alerts/alert";
import { Bursts } from "../alerts/bursts";
import { handoffView } from "./handoff";

/** Long, because a pause can open hundreds of hand-offs. */
const WINDOW = MINUTE;

const UNANNOUNCED = { where: { announced: false } };

const singleAlert = ({ id, agent, reasons }: Handoff): Alert => ({
  title: `${agent}: someone needs a person`,
  body: reasons.map((reason) => HANDOFF_REASONS[reason]).join(" · "),
  path: `/approvals/handoffs/${id}`,
  tag: id,
});

const groupAlert = (waiting: number): Alert => ({
  title: `${waiting} conversations need a person`,
  body: "Open Hand-offs to pick one up.",
  path: "/approvals/handoffs",
  tag: "handoffs",
});

/** That a hand-off is due for a push is written with it, so a crash loses none. */
export function startAnnouncingHandoffs(): Loop {
  const bursts = new Bursts(WINDOW);

  async function announce(tx: Tx): Promise<void> {
    const due = await tx.db.handoff.findMany({ ...UNANNOUNCED, take: bursts.singlesLeft + 1 });
    await tx.db.handoff.updateMany({ ...UNANNOUNCED, data: { announced: true } });
    const alerts =
      bursts.spend(due.length) === "grouped"
        ? [groupAlert(await tx.db.handoff.count({ where: { status: "waiting" } }))]
        : due.map(handoffView).map(singleAlert);
    for (const alert of alerts) await alertDeciders(tx, alert);
  }

  return startLoop("announcing hand-offs", ["handoffs"], async () => {
    const { quietUntil } = bursts;
    if (quietUntil) return quietUntil;
    if (!(await reader().handoff.findFirst({ ...UNANNOUNCED, select: { id: true } }))) return undefined;
    bursts.openWindow();
    await write(announce);
    return now();
  });
}
