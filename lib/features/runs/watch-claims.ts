// A claim lives while its instance is heard from. Polls cost no write, so each node writes down what it has heard
// every few seconds, which is how other nodes learn of it.
import { LAPSE_SECONDS } from "@/lib/contracts/runs";
import { now, SECOND } from "@/lib/platform/clock";
import { type Loop, startLoop } from "@/lib/platform/loop";
import { processState } from "@/lib/platform/process-state";
import { reader } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { instancesOf } from "../agents/presence";
import { advanceRun } from "./advance-run";
import { type Run, WITHOUT_PAYLOAD } from "./run";

const EVERY = 5 * SECOND;
/** A gap this long between two rounds means that the process or its database was away. */
const OUTAGE = 4 * EVERY;
const STRIDE = 100;

const watch = processState("claims", () => ({ since: 0, lastRound: Number.NEGATIVE_INFINITY }));

/** Since when this node has been able to hear. Silence before that was not the instances' doing. */
export const hearingSince = () => (performance.now() - watch.lastRound > OUTAGE ? now() : watch.since);

/** What this node has heard from a run's instance that the row does not say yet. */
function newsOf(run: Run) {
  const instance = instancesOf(run.agent).get(run.instance);
  return instance && instance.seenAt > run.heardAt ? instance : undefined;
}

function hasLapsed(run: Run, at: number): boolean {
  if (run.status !== "running") return false;
  const news = newsOf(run);
  if (news?.activity === "exited") return true;
  const heardAt = news?.seenAt ?? run.heardAt;
  return at >= Math.max(heardAt + run.lapseSeconds * SECOND, hearingSince() + LAPSE_SECONDS * SECOND);
}

/** The run as it stands, with a lapse written down if one is due. */
export const settleRun = async (tx: Tx, run: Run): Promise<Run> =>
  hasLapsed(run, tx.now) ? advanceRun(tx, run, { kind: "lapse" }, { status: "lapsed" }) : run;

async function renewOrLapse(tx: Tx, ids: string[]): Promise<void> {
  const runs = (await tx.db.run.findMany({ where: { id: { in: ids } }, omit: WITHOUT_PAYLOAD })) as Run[];
  for (const run of runs) {
    const heardAt = (await settleRun(tx, run)).status === "running" && newsOf(run)?.seenAt;
    if (heardAt) await tx.db.run.updateMany({ where: { id: run.id }, data: { heardAt } });
  }
}

async function round(): Promise<number> {
  const running = (await reader().run.findMany({ where: { status: "running" }, omit: WITHOUT_PAYLOAD })) as Run[];
  Object.assign(watch, { since: hearingSince(), lastRound: performance.now() });

  const due = running.filter((run) => newsOf(run) || hasLapsed(run, now())).map((run) => run.id);
  while (due.length > 0) {
    const ids = due.splice(0, STRIDE);
    await write((tx) => renewOrLapse(tx, ids));
  }
  return now() + EVERY;
}

export const startWatchingClaims = (): Loop => startLoop("watching claims", [], round);
