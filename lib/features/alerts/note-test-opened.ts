import { DONE, done, nothing } from "@/lib/contracts/fields";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";

/** No push service reports that a phone showed a message. A tap on it is the only proof. */
export const noteTestOpened = verb({
  does: "confirm a test alert",
  right: "own_account",
  input: nothing,
  output: done,
  run: ({ credentialId }) =>
    write(async (tx) => {
      const { count } = await tx.db.pushSubscription.updateMany({
        where: { credentialId },
        data: { openedAt: tx.now },
      });
      if (count === 0)
        throw new Refusal(409, "no_devices", "Alerts are off for this device, so no test can have reached it.");
      tx.changed("alerts");
      return DONE;
    }),
});
