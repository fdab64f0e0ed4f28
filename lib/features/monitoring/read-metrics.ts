// Every figure is worked out when it is asked for. Nothing is counted as requests pass, so they pay nothing for it.
import { Counter, Gauge, Registry } from "prom-client";
import { z } from "zod";
import { PRIORITY_OF } from "@/lib/contracts/drills";
import { rollCallEntry } from "@/lib/contracts/roll-call";
import { STATES } from "@/lib/contracts/switch";
import { now, SECOND } from "@/lib/platform/clock";
import { sha256 } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import { scanner } from "@/lib/platform/runtime";
import { directory } from "../agents/directory";
import { catchUpOnCalls } from "../calls/settle-calls";
import { lastGradedDrill } from "../drills/drill";
import { QUEUED, SENDING, UNKNOWN } from "../outbox/item";
import { takeRoll } from "../roll-call/take-roll";
import { UNFINISHED } from "../runs/run";
import { currentHolds, stateUnder, unsavedPauses } from "../switch/holds";
import { verb } from "../verb";
import { metricsSetting } from "./metrics-setting";

type Sample = [value: number, labels?: Record<string, string>];
type Metric = [name: string, help: string, samples: Sample[]];

/** A count for each label, zeros included, since an alert cannot fire on a series that is not there. */
function tally(label: string, names: readonly string[], found: [name: string, count: number][]): Sample[] {
  const counts = new Map(names.map((name) => [name, 0]));
  for (const [name, count] of found) counts.set(name, (counts.get(name) ?? 0) + count);
  return [...counts].map(([name, count]) => [count, { [label]: name }]);
}

async function ofTheSwitch(): Promise<Metric[]> {
  const [agents, holds] = await Promise.all([directory.read(), currentHolds()]);
  const states = agents.all.map((agent): [string, number] => [stateUnder(holds.covering(agent)[0]), 1]);
  const roll = (await takeRoll(agents.all, holds)).map(({ status }): [string, number] => [status, 1]);
  const real = holds.active.filter((hold) => !hold.drillId);
  const kinds = holds.active.map((hold): [string, number] => [hold.drillId ? "drill" : hold.kind, 1]);
  const oldest = Math.min(now(), ...real.map((hold) => hold.placedAt));
  return [
    ["agents", "Agents, by state.", tally("state", STATES, states)],
    ["instances", "Instances, by status in the roll call.", tally("status", rollCallEntry.shape.status.options, roll)],
    ["holds", "Holds that are on.", tally("kind", ["pause", "stop", "drill"], kinds)],
    ["oldest_hold_seconds", "The age of the oldest real hold.", [[real.length > 0 ? (now() - oldest) / SECOND : 0]]],
    ["unsaved_pauses", "Pauses that this node could not write.", [[unsavedPauses.size]]],
  ];
}

async function ofTheWork(): Promise<Metric[]> {
  await catchUpOnCalls();
  const { call, run, job } = scanner();
  const outbox: Sample[] = [];
  for (const [state, where] of Object.entries({ queued: QUEUED, sending: SENDING, unknown: UNKNOWN })) {
    outbox.push([await call.count({ where }), { state }]);
  }
  const groups = await run.groupBy({ by: ["status"], where: { status: { in: UNFINISHED } }, _count: true });
  const runs = groups.map(({ status, _count }): [string, number] => [status, _count]);
  return [
    ["waiting_calls", "Calls that wait for a person.", [[await call.count({ where: { state: "waiting" } })]]],
    ["runs", "Unfinished runs.", tally("status", UNFINISHED, runs)],
    ["outbox_items", "Outbox items that are not settled.", outbox],
    [
      "retried_jobs",
      "Pushes and callbacks that are being retried.",
      [[await job.count({ where: { attempts: { gt: 1 } } })]],
    ],
  ];
}

async function ofDrills(): Promise<Metric[]> {
  const groups = await scanner().finding.groupBy({ by: ["kind"], where: { fixedAt: null }, _count: true });
  const open = groups.map(({ kind, _count }): [string, number] => [
    PRIORITY_OF[kind as keyof typeof PRIORITY_OF],
    _count,
  ]);
  const lastAt = (await lastGradedDrill())?.startedAt ?? 0;
  return [
    ["open_findings", "Findings of drills with no fix noted.", tally("priority", ["P1", "P2"], open)],
    ["last_drill_timestamp_seconds", "When the last drill that passed or failed began, or 0.", [[lastAt / SECOND]]],
  ];
}

function ofTheProcess(registers: Registry[]): void {
  const { user, system } = process.cpuUsage();
  const cpu = { name: "process_cpu_seconds_total", help: "CPU time used by this node.", registers };
  new Counter(cpu).inc((user + system) / 1e6);
  const memory = { name: "process_resident_memory_bytes", help: "Memory used by this node.", registers };
  new Gauge(memory).set(process.memoryUsage.rss());
  const start = { name: "process_start_time_seconds", help: "When this node started.", registers };
  new Gauge(start).set(performance.timeOrigin / SECOND);
}

/** Its token is no actor's: it opens this and nothing else, and no other token opens this. */
export const readMetrics = verb({
  does: "read the metrics",
  right: "public",
  input: z.object({ token: z.string().default("") }),
  async run(_actor, { token }) {
    if ((await metricsSetting.read())?.tokenHash !== sha256(token)) {
      const message = 'Send the metrics token as "Authorization: Bearer ...". An admin makes it in Settings.';
      throw new Refusal(401, "unauthorized", message);
    }
    const registry = new Registry();
    for (const [name, help, samples] of [...(await ofTheSwitch()), ...(await ofTheWork()), ...(await ofDrills())]) {
      const labelNames = Object.keys(samples[0]?.[1] ?? {});
      const gauge = new Gauge({ name: `allstop_${name}`, help, labelNames, registers: [registry] });
      for (const [value, labels = {}] of samples) gauge.set(labels, value);
    }
    ofTheProcess([registry]);
    return { type: registry.contentType, text: await registry.metrics() };
  },
});
