import { done } from "@/lib/contracts/fields";
import { heartbeatInput } from "@/lib/contracts/monitoring";
import { isLinkLocal } from "@/lib/platform/link-local";
import { invalidField } from "@/lib/platform/refusal";
import { verb } from "../verb";
import { replaceHeartbeat } from "./heartbeat-setting";

export const setHeartbeat = verb({
  does: "set up the heartbeat",
  right: "manage_people",
  input: heartbeatInput,
  output: done,
  async run(actor, { url, every_seconds: everySeconds }) {
    if (isLinkLocal(new URL(url).hostname)) throw invalidField("url", "must not be a link-local address");
    return replaceHeartbeat(actor, { url, everySeconds });
  },
});
