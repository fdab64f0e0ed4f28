import { digestOf } from "@/lib/platform/crypto";
import { scanner } from "@/lib/platform/runtime";
import { callsOfRun } from "../runs/run";
import { doneTwice, type Seen, type SeenRun } from "./grade";

async function repeatedStep({ id, claims }: SeenRun): Promise<string | undefined> {
  const events = await scanner().runEvent.findMany({
    where: { runId: id, kind: "checkpoint" },
    orderBy: { seq: "asc" },
    select: { claim: true, step: true, digest: true },
  });
  const before = events.filter(({ claim }) => claim <= claims);
  // A run may save the place where it was let go once more. Without a payload, two rounds of a loop look alike.
  const after = events.filter(
    ({ claim, step, digest }) =>
      claim > claims && digest !== before.at(-1)?.digest && digest !== digestOf([step, undefined]),
  );
  const twice = doneTwice(before, after);
  return twice && `the step "${twice.step}"`;
}

async function repeatedCall(agent: string, run: SeenRun, resumedAt: number): Promise<string | undefined> {
  const calls = await scanner().call.findMany({
    where: { ...callsOfRun({ id: run.id, agent }), releasedAt: { not: null }, state: { not: "failed" } },
    select: { tool: true, digest: true, reversibility: true, idempotent: true, releasedAt: true },
  });
  const effects = calls.filter((call) => call.reversibility !== "read" && !call.idempotent);
  const isEarlier = (call: (typeof calls)[number]) => (call.releasedAt as number) < resumedAt;
  const twice = doneTwice(
    effects.filter(isEarlier),
    effects.filter((call) => !isEarlier(call)),
  );
  return twice && `a call to ${twice.tool}`;
}

/** It reads whole timelines, so it is done once, at the end. */
export async function withRepeats(all: Seen[], resumedAt: number): Promise<Seen[]> {
  const checked: Seen[] = [];
  for (const seen of all) {
    const runs: SeenRun[] = [];
    for (const run of seen.runs) {
      runs.push({ ...run, repeated: (await repeatedCall(seen.agent, run, resumedAt)) ?? (await repeatedStep(run)) });
    }
    checked.push({ ...seen, runs });
  }
  return checked;
}
