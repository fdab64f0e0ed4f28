import { signatureOf } from "@/lib/contracts/actor";
import { finding, fixInput } from "@/lib/contracts/drills";
import { notFound, Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findingView } from "./finding";

/** The only way that a finding closes. A later drill that passes does not say what was changed. */
export const noteFix = verb({
  does: "close findings",
  right: "drill",
  input: fixInput,
  output: finding,
  run: (actor, { id, note }) =>
    write(async (tx) => {
      const row = await tx.db.finding.findUnique({ where: { id } });
      if (!row) throw notFound("such finding");
      if (row.fix === note) return findingView(row);
      if (row.fix) throw new Refusal(409, "already_fixed", `${row.fixedBy} has already noted a fix: ${row.fix}`);
      const data = { fix: note, fixedBy: signatureOf(actor), fixedAt: tx.now };
      await tx.db.finding.updateMany({ where: { id }, data });
      tx.changed("drills");
      record(tx, actor, "drill.fix_noted", row.agent, { reason: note, detail: { drill_id: row.drillId } });
      return findingView({ ...row, ...data });
    }),
});
