import type { PersonActor } from "@/lib/contracts/actor";
import type { SlackUser } from "@/lib/contracts/slack";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { actorOf } from "../people/person";
import { throttle } from "../people/throttle";
import { codeHashOf } from "../people/typed-codes";
import { accountOf } from "./link";

const guesses = throttle("slack-link", { attempts: 10, seconds: 900 });

/** For a request that Slack has signed. It replaces the earlier link of this account, and of this person. */
export async function redeemLinkCode(user: SlackUser, typed: string): Promise<PersonActor> {
  const account = accountOf(user);
  await guesses.spend(`${user.teamId} ${user.id}`);
  const actor = await write(async (tx) => {
    const where = { codeHash: codeHashOf(typed) };
    const code = await tx.db.slackCode.findUnique({ where, include: { credential: { include: { person: true } } } });
    if (!code || code.expiresAt <= tx.now) {
      throw new Refusal(
        403,
        "wrong_code",
        "That code is wrong, used or expired. Get one in Allstop, under More, Slack.",
      );
    }
    const linked = actorOf(code.credential.person, "slack");
    await tx.db.slackCode.deleteMany({ where });
    await tx.db.slackLink.deleteMany({ where: { OR: [account, { personId: linked.id }] } });
    await tx.db.slackLink.createMany({ data: { ...account, personId: linked.id, name: user.name, linkedAt: tx.now } });
    record(tx, linked, "access.slack_linked", user.name, { detail: { team_id: user.teamId, user_id: user.id } });
    return linked;
  });
  await guesses.forgive(`${user.teamId} ${user.id}`);
  return actor;
}
