import { idMadeAgo } from "@/lib/platform/crypto";
import { scanner } from "@/lib/platform/runtime";
import { BLOCK, SETTLED_AFTER, searchIndex } from "@/lib/platform/search-index";

const from = (gte: string | undefined) => ({ where: { id: { gte } }, orderBy: { id: "asc" } }) as const;

export const callIndex = searchIndex<string>("calls", {
  async rows(gte, take) {
    const select = { id: true, createdAt: true, searchTitle: true, searchBody: true } as const;
    const rows = await scanner().call.findMany({ ...from(gte), select, take });
    return rows.map((row) => ({ key: row.id, at: row.createdAt, fields: [row.searchTitle, row.searchBody] }));
  },
  endOfBlock: async (gte) => (await scanner().call.findFirst({ ...from(gte), select: { id: true }, skip: BLOCK }))?.id,
  isPast: (id) => id < idMadeAgo("act", SETTLED_AFTER),
});
