import type { Actor } from "@/lib/contracts/actor";
import { DONE } from "@/lib/contracts/fields";
import type { Monitoring } from "@/lib/contracts/monitoring";
import { readFact, saveFact } from "@/lib/platform/facts";
import type { Db } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { sealedSetting } from "../settings/sealed-setting";

export const heartbeatSetting = sealedSetting<{ url: string; everySeconds: number }>("heartbeat");

interface Pulse {
  dueAt: number;
  last?: NonNullable<Monitoring["heartbeat"]>["last"];
}

const PULSE = "heartbeat_pulse";

export async function readPulse(db: Db): Promise<Pulse> {
  const stored = await readFact(db, PULSE);
  return stored ? JSON.parse(stored) : { dueAt: 0 };
}

export const savePulse = (tx: Tx, pulse: Pulse) => saveFact(tx.db, PULSE, JSON.stringify(pulse));

export const originOf = ({ url }: { url: string }) => new URL(url).origin;

export const replaceHeartbeat = (actor: Actor, next?: { url: string; everySeconds: number }) =>
  write(async (tx) => {
    const before = await heartbeatSetting.read(tx);
    if (!before && !next) return DONE;
    await heartbeatSetting.save(tx, next);
    await savePulse(tx, { dueAt: 0 });
    const detail = { from: before ? originOf(before) : null, to: next ? originOf(next) : null };
    record(tx, actor, "settings.changed", "heartbeat", { detail });
    return DONE;
  });
