import { pushStatus } from "@/lib/contracts/alerts";
import { nothing, toSeconds, toSecondsIfSet } from "@/lib/contracts/fields";
import { isPublicContact } from "@/lib/contracts/settings";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { ownedBy } from "./subscription";
import { pushContact, vapidKeys } from "./vapid";

export const readPushStatus = verb({
  does: "see where alerts go",
  right: "own_account",
  input: nothing,
  output: pushStatus,
  async run(actor) {
    const contact = await pushContact();
    const rows = await reader().pushSubscription.findMany({
      where: ownedBy(actor.id),
      include: { credential: true },
      orderBy: { id: "desc" },
    });
    return {
      public_key: vapidKeys().publicKey,
      contact,
      contact_problem: isPublicContact(contact)
        ? undefined
        : `Apple refuses pushes whose contact is ${contact}. Set a public email address as the push contact in Settings.`,
      subscriptions: rows.map(({ id, credential, createdAt, lastAt, lastAccepted, lastDetail, openedAt }) => ({
        id,
        device: credential.name,
        current: credential.id === actor.credentialId,
        created_at: toSeconds(createdAt),
        test_opened_at: toSecondsIfSet(openedAt),
        last_result:
          lastAt === null ? undefined : { at: toSeconds(lastAt), accepted: !!lastAccepted, detail: lastDetail ?? "" },
      })),
    };
  },
});
