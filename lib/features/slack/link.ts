import type { PersonActor } from "@/lib/contracts/actor";
import type { SlackUser } from "@/lib/contracts/slack";
import { Refusal } from "@/lib/platform/refusal";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { recordRefusal } from "../audit/record-refusal";
import { actorOf } from "../people/person";

export const accountOf = ({ teamId, id }: SlackUser) => ({ teamId, userId: id });

/** A signature proves that Slack sent a request, not that its sender may act. Read each time, as a credential is. */
export async function personBehind(user: SlackUser, does: string): Promise<PersonActor> {
  const link = await reader().slackLink.findFirst({ where: accountOf(user), include: { person: true } });
  if (link) return actorOf(link.person, "slack");
  await recordRefusal({ kind: "stranger", name: `${user.name} (${user.id} in Slack)` }, "access.refused", does);
  const message = `You may not ${does}: your Slack account is not linked to Allstop. Link it there, under More, Slack.`;
  throw new Refusal(403, "not_linked", message);
}

/** Whether this is the person's first resume sent at that time or later. A signed request can be sent again for five minutes. */
export const isNewResume = ({ id: personId }: PersonActor, sentAt: number) =>
  write(async (tx) => {
    const where = { personId, resumedAt: { lt: sentAt } };
    return (await tx.db.slackLink.updateMany({ where, data: { resumedAt: sentAt } })).count > 0;
  });
