import { nothing } from "@/lib/contracts/fields";
import { slackPost } from "@/lib/contracts/slack";
import { Refusal } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { slackConnection } from "./connection";
import { plainMessage } from "./messages";
import { postToChannel } from "./post";

export const testSlack = verb({
  does: "send a test message to Slack",
  right: "manage_people",
  input: nothing,
  output: slackPost,
  async run({ email }) {
    const url = (await slackConnection.read())?.webhookUrl;
    if (!url) throw new Refusal(409, "no_channel", "No channel is set up. Save a webhook address first.");
    return (await postToChannel(url, plainMessage(`A test from ${email}. Held calls will be posted here.`))).post;
  },
});
