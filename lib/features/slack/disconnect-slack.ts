import { nothing } from "@/lib/contracts/fields";
import { slackView } from "@/lib/contracts/slack";
import { verb } from "../verb";
import { changeConnection } from "./connection";

export const disconnectSlack = verb({
  does: "disconnect Slack",
  right: "manage_people",
  input: nothing,
  output: slackView,
  run: (actor) => changeConnection(actor, () => undefined),
});
