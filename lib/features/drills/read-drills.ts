import { isDeepStrictEqual } from "node:util";
import { drillReport, drillSummary, drillsQuery, readDrillInput } from "@/lib/contracts/drills";
import { pageOf } from "@/lib/contracts/fields";
import { longPoll } from "@/lib/platform/change-feed";
import { pageById } from "@/lib/platform/paging";
import { notFound } from "@/lib/platform/refusal";
import { scanner } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { reportOf, summaryOf } from "./report";

export const listDrills = verb({
  does: "see drills",
  right: "read",
  input: drillsQuery,
  output: pageOf(drillSummary),
  async run(_actor, { limit, cursor }) {
    const rows = await scanner().drill.findMany({
      where: { id: { lt: cursor } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    return pageById(rows, limit, (row) => summaryOf(row));
  },
});

export const readDrill = verb({
  does: "see drills",
  right: "read",
  input: readDrillInput,
  output: drillReport,
  async run(_actor, { id, wait }, request) {
    async function look() {
      const row = await scanner().drill.findUnique({
        where: { id },
        include: { findings: { orderBy: { id: "asc" } } },
      });
      if (!row) throw notFound("such drill");
      // Findings are read second, so they may be those of an end that the row does not show yet.
      return reportOf(row.endedAt === null ? { ...row, findings: [] } : row);
    }
    const first = await look();
    if (first.status !== "running" || wait === 0) return first;
    return longPoll({ topics: ["drills"], seconds: wait, request }, look, (next) => !isDeepStrictEqual(next, first));
  },
});
