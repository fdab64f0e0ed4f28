import { finding, findingsQuery } from "@/lib/contracts/drills";
import { pageOf } from "@/lib/contracts/fields";
import { pageById } from "@/lib/platform/paging";
import { scanner } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { findingView } from "./finding";

export const listFindings = verb({
  does: "see findings",
  right: "read",
  input: findingsQuery,
  output: pageOf(finding),
  async run(_actor, { status, agent, limit, cursor }) {
    const rows = await scanner().finding.findMany({
      where: { agent, fixedAt: status === "open" ? null : { not: null }, id: { lt: cursor } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    return pageById(rows, limit, findingView);
  },
});
