import type { z } from "zod";
import { pageOf } from "@/lib/contracts/fields";
import { incidentSummary, incidentsQuery } from "@/lib/contracts/incidents";
import { pageById } from "@/lib/platform/paging";
import { type Prisma, scanner } from "@/lib/platform/runtime";
import { savedHolds } from "../switch/holds";
import { verb } from "../verb";
import { IS_INCIDENT, isReplacedBy, summaryOf, WITHOUT_ROSTER } from "./episode";

/** A pause that a stop took the place of is part of the stop's incident, and is not listed by itself. */
async function pageOfHolds(filter: Prisma.HoldWhereInput, { limit, cursor }: z.output<typeof incidentsQuery>) {
  const { hold } = scanner();
  const { marks } = await savedHolds.read();
  const stops = await hold.findMany({ where: { kind: "stop" }, omit: WITHOUT_ROSTER });
  const rows = await hold.findMany({
    where: { ...filter, id: { lt: cursor } },
    orderBy: { id: "desc" },
    omit: WITHOUT_ROSTER,
    take: limit + 1,
  });
  const { items, ...more } = pageById(rows, limit, (row) => row);
  return {
    items: items.filter((row) => !stops.some((stop) => isReplacedBy(row, stop, marks))).map(summaryOf),
    ...more,
  };
}

export const listIncidents = verb({
  does: "see incidents",
  right: "read",
  input: incidentsQuery,
  output: pageOf(incidentSummary),
  run: (_actor, query) => pageOfHolds(IS_INCIDENT, query),
});

/** The pauses that could become incidents. */
export const listPauses = verb({
  does: "see incidents",
  right: "read",
  input: incidentsQuery,
  output: pageOf(incidentSummary),
  run: (_actor, query) => pageOfHolds({ kind: "pause", drillId: null, declared: null }, query),
});
