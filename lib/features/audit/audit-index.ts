import { now } from "@/lib/platform/clock";
import { scanner } from "@/lib/platform/runtime";
import { BLOCK, SETTLED_AFTER, searchIndex } from "@/lib/platform/search-index";

const from = (gte: number | undefined) => ({ where: { seq: { gte } }, orderBy: { seq: "asc" } }) as const;

export const auditIndex = searchIndex<number>("the audit log", {
  async rows(gte, take) {
    const select = { seq: true, at: true, search: true } as const;
    const rows = await scanner().auditEntry.findMany({ ...from(gte), select, take });
    return rows.map(({ seq, at, search }) => ({ key: seq, at, fields: [search] }));
  },
  async endOfBlock(gte) {
    const end = await scanner().auditEntry.findFirst({ ...from(gte), select: { seq: true, at: true }, skip: BLOCK });
    // A failover may lose the last commits, and their numbers are then used again.
    return end && end.at < now() - SETTLED_AFTER ? end.seq : undefined;
  },
  isPast: () => true,
});
