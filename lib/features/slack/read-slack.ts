import { nothing } from "@/lib/contracts/fields";
import { slackView } from "@/lib/contracts/slack";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { connectionView, lastPost, slackConnection } from "./connection";

export const readSlack = verb({
  does: "see how Slack is set up",
  right: "read",
  input: nothing,
  output: slackView,
  run: async () => ({ ...connectionView(await slackConnection.read()), last_post: await lastPost(reader()) }),
});
