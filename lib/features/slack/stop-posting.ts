import { nothing } from "@/lib/contracts/fields";
import { slackView } from "@/lib/contracts/slack";
import { verb } from "../verb";
import { changeConnection } from "./connection";

export const stopPosting = verb({
  does: "stop posting to Slack",
  right: "manage_people",
  input: nothing,
  output: slackView,
  run: (actor) => changeConnection(actor, (before) => before && { signingSecret: before.signingSecret }),
});
