import { SECOND } from "@/lib/platform/clock";
import { processState } from "@/lib/platform/process-state";
import { type Db, type Row, scanner } from "@/lib/platform/runtime";
import type { Seen } from "./grade";

/** The node that starts a drill drives it. A restarted process is another node. */
export const thisDriver = processState("drill-driver", () => crypto.randomUUID());

/** A drill whose driver has been quiet for this long is ended by any other node. */
export const DRIVER_LEASE = 15 * SECOND;

export const runningDrill = (db: Db) => db.drill.findFirst({ where: { endedAt: null } });

export const seenIn = (drill: Row.Drill): Seen[] => JSON.parse(drill.results);

export const drillPath = ({ id }: { id: string }) => `/more/drills/${id}`;

/** One that was interrupted or inconclusive says nothing about the agents. */
export const lastGradedDrill = () =>
  scanner().drill.findFirst({
    where: { status: { in: ["passed", "failed"] } },
    orderBy: { id: "desc" },
    select: { startedAt: true },
  });
