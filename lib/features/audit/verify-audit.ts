import { type AuditVerdict, auditVerdict } from "@/lib/contracts/audit";
import { nothing } from "@/lib/contracts/fields";
import { scanner } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { GENESIS, hashOf, type Link, lastSeq, readHead } from "./chain";

const STRIDE = 250;

const broken = (lastGood: Link, problem: string): AuditVerdict => ({
  ok: false,
  entries: lastGood.seq,
  head: lastGood.hash,
  broken_at: lastGood.seq + 1,
  problem,
});

async function walkChain(): Promise<AuditVerdict> {
  const db = scanner();
  // In this order, entries written meanwhile can only put the head further on.
  const last = await lastSeq(db);
  const head = await readHead(db);
  const end = Math.max(last, head?.seq ?? 0);

  let link = GENESIS;
  while (link.seq < end) {
    const entries = await db.auditEntry.findMany({
      where: { seq: { gt: link.seq, lte: end } },
      orderBy: { seq: "asc" },
      omit: { search: true },
      take: STRIDE,
    });
    if (entries.length === 0) return broken(link, `Entries from ${link.seq + 1} on are missing.`);
    for (const entry of entries) {
      if (entry.seq !== link.seq + 1) return broken(link, `Entry ${link.seq + 1} is missing.`);
      if (entry.hash !== hashOf(link.hash, entry)) return broken(link, `Entry ${entry.seq} does not match its hash.`);
      link = entry;
    }
  }
  if ((head ?? GENESIS).hash !== link.hash) return broken(link, "The record of where the log ends was changed.");
  return { ok: true, entries: link.seq, head: link.hash };
}

export const verifyAudit = verb({
  does: "verify the audit log",
  right: "read",
  input: nothing,
  output: auditVerdict,
  run: walkChain,
});
