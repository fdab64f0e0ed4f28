import { z } from "zod";
import { TEST_OPENED_PATH } from "@/lib/contracts/alerts";
import { nothing } from "@/lib/contracts/fields";
import { MINUTE } from "@/lib/platform/clock";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { enqueuePushes } from "./alert";
import { ownedBy } from "./subscription";

export const sendTestPush = verb({
  does: "send a test alert",
  right: "own_account",
  input: nothing,
  output: z.object({ devices: z.number() }),
  run: (actor) =>
    write(async (tx) => {
      const subscriptions = await tx.db.pushSubscription.findMany({ where: ownedBy(actor.id) });
      if (subscriptions.length === 0)
        throw new Refusal(409, "no_devices", "None of your devices has alerts on. Turn them on first.");
      const alert = {
        title: "Alerts work",
        body: "Tap this test, so that Allstop knows that it arrived.",
        path: TEST_OPENED_PATH,
        tag: "test",
      };
      enqueuePushes(tx, subscriptions, { ...alert, expiresAt: tx.now + 5 * MINUTE }, true);
      return { devices: subscriptions.length };
    }),
});
