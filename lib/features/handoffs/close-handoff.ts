import { signatureOf } from "@/lib/contracts/actor";
import { handoff, handoffTarget } from "@/lib/contracts/handoffs";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findHandoff, handoffView } from "./handoff";
import { NO_TROUBLE } from "./trouble";

export const closeHandoff = verb({
  does: "close hand-offs",
  right: "respond",
  input: handoffTarget,
  output: handoff,
  run: (actor, { id }) =>
    write(async (tx) => {
      const row = await findHandoff(tx.db, id);
      if (row.closedAt) return handoffView(row);

      // What has been dealt with does not count towards the next hand-off.
      await tx.db.conversation.updateMany({
        where: { agent: row.agent, sessionId: row.sessionId },
        data: { trouble: JSON.stringify(NO_TROUBLE) },
      });
      tx.changed("handoffs");
      record(tx, actor, "handoff.closed", row.agent, { detail: { handoff_id: id } });
      const data = { status: "closed", closedBy: signatureOf(actor), closedAt: tx.now, announced: true };
      return handoffView(await tx.db.handoff.update({ where: { id }, data }));
    }),
});
