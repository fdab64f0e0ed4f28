import { slackInput, slackView } from "@/lib/contracts/slack";
import { invalidField } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { changeConnection } from "./connection";

export const setUpSlack = verb({
  does: "set up Slack",
  right: "manage_people",
  input: slackInput,
  output: slackView,
  run: (actor, input) =>
    changeConnection(actor, (before) => {
      const signingSecret = input.signing_secret ?? before?.signingSecret;
      if (!signingSecret) throw invalidField("signing_secret", "is required");
      return { signingSecret, webhookUrl: input.webhook_url ?? before?.webhookUrl };
    }),
});
