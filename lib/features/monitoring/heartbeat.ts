// A monitor that stops hearing from Allstop raises the alarm, which a dead Allstop could not do itself.
import { toSeconds } from "@/lib/contracts/fields";
import { now, SECOND } from "@/lib/platform/clock";
import { log } from "@/lib/platform/log";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { isSuccess, sendOut } from "@/lib/platform/outbound";
import { reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { unsavedPauses } from "../switch/holds";
import { heartbeatSetting, readPulse, savePulse } from "./heartbeat-setting";

/** This write is the health check, since a pause needs one too. It also gives each ping to one node. */
async function takeTurnToPing(tx: Tx) {
  const [setting, pulse] = [await heartbeatSetting.read(tx), await readPulse(tx.db)];
  if (!setting || pulse.dueAt > tx.now) return undefined;
  const dueAt = tx.now + setting.everySeconds * SECOND;
  await savePulse(tx, { ...pulse, dueAt });
  return { url: setting.url, dueAt };
}

async function ping({ url, dueAt }: { url: string; dueAt: number }): Promise<void> {
  const result = await sendOut(url, { method: "GET", headers: {}, onNewConnection: true });
  const detail = result.answered ? `HTTP ${result.status}` : result.failure;
  const last = { at: toSeconds(now()), accepted: isSuccess(result), detail };
  if (!last.accepted) log.warn({ detail }, "the heartbeat was not accepted");
  await write(async (tx) => {
    const pulse = await readPulse(tx.db);
    // The address has changed meanwhile, and this result is not about the new one.
    if (pulse.dueAt !== dueAt) return;
    await savePulse(tx, { dueAt, last });
    if (pulse.last?.detail !== detail) tx.changed("alerts");
  });
}

async function round(): Promise<number | undefined> {
  if (!(await heartbeatSetting.read())) return undefined;
  const { dueAt } = await readPulse(reader());
  if (dueAt > now()) return dueAt;
  if (unsavedPauses.size > 0) return now() + SECOND;
  const turn = await write(takeTurnToPing);
  if (turn) await ping(turn);
  return now();
}

export const startHeartbeat = (): Loop => startLoop("sending the heartbeat", ["settings"], round);
