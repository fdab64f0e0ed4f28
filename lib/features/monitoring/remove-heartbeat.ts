import { done, nothing } from "@/lib/contracts/fields";
import { verb } from "../verb";
import { replaceHeartbeat } from "./heartbeat-setting";

export const removeHeartbeat = verb({
  does: "remove the heartbeat",
  right: "manage_people",
  input: nothing,
  output: done,
  run: (actor) => replaceHeartbeat(actor),
});
