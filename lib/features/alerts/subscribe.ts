import { encrypt } from "web-push";
import { z } from "zod";
import { subscribeInput } from "@/lib/contracts/alerts";
import { newId } from "@/lib/platform/crypto";
import { invalidField, Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { isPushService } from "./push-services";
import { ownedBy } from "./subscription";

const MOST_PER_PERSON = 50;

function checkKeys({ p256dh, auth }: { p256dh: string; auth: string }): void {
  try {
    encrypt(p256dh, auth, "trial", "aes128gcm");
  } catch {
    throw invalidField("keys", "are not a browser's push keys; send what PushSubscription.toJSON() gives");
  }
}

/** The app repeats this at every start, because iOS never reports that a subscription has changed. */
export const subscribe = verb({
  does: "turn on alerts",
  right: "own_account",
  input: subscribeInput,
  output: z.object({ id: z.string() }),
  async run(actor, { endpoint, keys }) {
    if (!isPushService(endpoint))
      throw invalidField("endpoint", "is not at a known push service or in ALLSTOP_PUSH_ORIGINS");
    checkKeys(keys);
    const data = { ...keys, endpoint, credentialId: actor.credentialId };

    return write(async (tx) => {
      const same = await tx.db.pushSubscription.findFirst({ where: data });
      if (same) return { id: same.id };
      // A browser has one subscription at a time, and it belongs to whoever is signed in there now.
      const replaced = actor.channel === "web" ? [{ endpoint }, { credentialId: actor.credentialId }] : [{ endpoint }];
      await tx.db.pushSubscription.deleteMany({ where: { OR: replaced } });
      if ((await tx.db.pushSubscription.count({ where: ownedBy(actor.id) })) >= MOST_PER_PERSON) {
        throw new Refusal(
          409,
          "too_many",
          `Alerts already go to ${MOST_PER_PERSON} of your devices. Remove one first.`,
        );
      }
      const created = await tx.db.pushSubscription.create({
        data: { ...data, id: newId("sub"), createdAt: tx.now },
        include: { credential: true },
      });
      record(tx, actor, "settings.alerts_on", created.credential.name);
      return { id: created.id };
    });
  },
});
