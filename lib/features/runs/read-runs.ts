import { type Actor, callerOf } from "@/lib/contracts/actor";
import { pageOf, toSeconds } from "@/lib/contracts/fields";
import { may } from "@/lib/contracts/roles";
import { type RunSummary, runSummary, runsQuery, runTarget, runView } from "@/lib/contracts/runs";
import { pageById } from "@/lib/platform/paging";
import { reader, scanner } from "@/lib/platform/runtime";
import { fromStored } from "@/lib/platform/stored-json";
import { verb } from "../verb";
import { noSuchRun, type Run, runIdOf, WITHOUT_PAYLOAD } from "./run";
import { timelineOf } from "./timeline";

const visibleTo = (actor: Actor) => ({ agent: actor.kind === "agent" ? actor.name : undefined });

const summaryOf = ({ id, agent, taskId, status, step, instance, claims, createdAt, updatedAt }: Run): RunSummary => ({
  ...{ id, agent, task_id: taskId, status, step, instance, claims },
  created_at: toSeconds(createdAt),
  updated_at: toSeconds(updatedAt),
});

export const listRuns = verb({
  does: "list runs",
  right: "read_own",
  input: runsQuery,
  output: pageOf(runSummary),
  async run(actor, { agent, status, task_id: taskId, limit, cursor }) {
    const rows = await scanner().run.findMany({
      where: { agent, status, taskId, id: { lt: cursor }, AND: visibleTo(actor) },
      orderBy: { id: "desc" },
      omit: WITHOUT_PAYLOAD,
      take: limit + 1,
    });
    return pageById(rows as Run[], limit, summaryOf);
  },
});

export const readRun = verb({
  does: "see runs",
  right: "read_own",
  input: runTarget,
  output: runView,
  async run(actor, { id }) {
    const row = await reader().run.findFirst({ where: { id: runIdOf(id), ...visibleTo(actor) } });
    if (!row) throw noSuchRun();
    const seesBodies = may(callerOf(actor), "read_own_bodies");
    return {
      ...summaryOf(row as Run),
      ...(seesBodies ? { payload: fromStored(row.payload) ?? null } : { redacted: true }),
      ...(await timelineOf(row as Run, { seesBodies, isAgent: actor.kind === "agent" })),
    };
  },
});
