import { DONE, done } from "@/lib/contracts/fields";
import { slackLinkTarget } from "@/lib/contracts/slack";
import { notFound } from "@/lib/platform/refusal";
import { type Db, reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { checkMayHandle } from "../people/person-change";
import { verb } from "../verb";

async function linkOf(db: Db, personId: string) {
  const link = await db.slackLink.findUnique({ where: { personId }, include: { person: true } });
  if (!link) throw notFound("Slack account linked to that person");
  return link;
}

export const removeLink = verb({
  does: "unlink a Slack account",
  right: "own_account",
  input: slackLinkTarget,
  output: done,
  async run(actor, { id: personId }) {
    const { person, name } = await linkOf(reader(), personId);
    await checkMayHandle(actor, person, "unlink that person's Slack account");
    return write(async (tx) => {
      const { count } = await tx.db.slackLink.deleteMany({ where: { personId } });
      if (count > 0) record(tx, actor, "access.slack_unlinked", name, { detail: { of: person.email } });
      return DONE;
    });
  },
});
