import type { RunStatus } from "@/lib/contracts/runs";
import { notFound } from "@/lib/platform/refusal";
import type { Row } from "@/lib/platform/runtime";

export interface Run extends Omit<Row.Run, "payload" | "status"> {
  status: RunStatus;
}

export const WITHOUT_PAYLOAD = { payload: true } as const;

/** Work that nobody chose to end, and that any instance may take up. */
export const WAITING: RunStatus[] = ["paused", "lapsed"];
export const UNFINISHED: RunStatus[] = ["running", "stopped", ...WAITING];

export const noSuchRun = () => notFound("such run");

/**
 * A checkpoint names no instance, so the id that it carries must tell one claim from the next. The first claim has
 * the run's own id, and later ones add their number.
 */
export const claimIdOf = ({ id, claims }: Pick<Run, "id" | "claims">) => (claims === 1 ? id : `${id}.${claims}`);

export const runIdOf = (claimId: string) => claimId.replace(/\.\d+$/, "");

/** Matches the calls made under any claim of a run. A range, because SQLite uses no index for a prefix. */
export const callsOfRun = ({ id, agent }: Pick<Run, "id" | "agent">) => ({ agent, runId: { gte: id, lt: `${id}z` } });

export const isFinished = ({ status }: Pick<Row.Run, "status">) => status === "done" || status === "failed";
