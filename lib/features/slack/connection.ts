import type { PersonActor } from "@/lib/contracts/actor";
import type { SlackPost, SlackView } from "@/lib/contracts/slack";
import { readFact, saveFact } from "@/lib/platform/facts";
import type { Db } from "@/lib/platform/runtime";
import { type Tx, write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { sealedSetting } from "../settings/sealed-setting";

interface Connection {
  signingSecret: string;
  /** Whoever has this address can post as the app, so it is a secret too. */
  webhookUrl?: string;
}

export const slackConnection = sealedSetting<Connection>("slack");

const LAST_POST = "slack.last-post";

export async function lastPost(db: Db): Promise<SlackPost | undefined> {
  const stored = await readFact(db, LAST_POST);
  return stored ? JSON.parse(stored) : undefined;
}

export async function saveLastPost(tx: Tx, post: SlackPost | undefined): Promise<void> {
  await saveFact(tx.db, LAST_POST, post && JSON.stringify(post));
  tx.changed("alerts");
}

export const connectionView = (connection: Connection | undefined) => ({
  connected: !!connection,
  posts: !!connection?.webhookUrl,
});

export const changeConnection = (
  actor: PersonActor,
  next: (before: Connection | undefined) => Connection | undefined,
) =>
  write(async (tx): Promise<SlackView> => {
    const before = await slackConnection.read(tx);
    const after = next(before);
    await slackConnection.save(tx, after);
    if (after?.webhookUrl !== before?.webhookUrl) await saveLastPost(tx, undefined);
    // Connecting again later, perhaps to another workspace, must not bring old rights back.
    if (!after) await tx.db.slackLink.deleteMany();
    record(tx, actor, "settings.changed", "slack", {
      detail: { from: connectionView(before), to: connectionView(after) },
    });
    return connectionView(after);
  });
