// The code goes from Allstop to Slack. The other way round, a link sent to an owner would make its sender one.
import { nothing, toSeconds } from "@/lib/contracts/fields";
import { slackLinkCode } from "@/lib/contracts/slack";
import { MINUTE } from "@/lib/platform/clock";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { codeHashOf, randomCode } from "../people/typed-codes";
import { verb } from "../verb";
import { slackConnection } from "./connection";

const LIFE = 10 * MINUTE;

export const createLinkCode = verb({
  does: "link a Slack account",
  right: "own_account",
  input: nothing,
  output: slackLinkCode,
  run: ({ credentialId }) =>
    write(async (tx) => {
      if (!(await slackConnection.read(tx))) {
        throw new Refusal(409, "not_connected", "Slack is not set up. An admin does that under More, Slack.");
      }
      const code = randomCode(2);
      const data = { codeHash: codeHashOf(code), expiresAt: tx.now + LIFE };
      await tx.db.slackCode.upsert({ where: { credentialId }, create: { credentialId, ...data }, update: data });
      return { command: `/allstop-link ${code}`, expires_at: toSeconds(data.expiresAt) };
    }),
});
