import { nothing, toSeconds } from "@/lib/contracts/fields";
import { monitoring } from "@/lib/contracts/monitoring";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { heartbeatSetting, originOf, readPulse } from "./heartbeat-setting";
import { metricsSetting } from "./metrics-setting";

export const readMonitoring = verb({
  does: "see who watches Allstop",
  right: "read",
  input: nothing,
  output: monitoring,
  async run() {
    const [heartbeat, metrics] = [await heartbeatSetting.read(), await metricsSetting.read()];
    const { last } = await readPulse(reader());
    return {
      heartbeat: heartbeat && { origin: originOf(heartbeat), every_seconds: heartbeat.everySeconds, last },
      metrics: metrics && { created_at: toSeconds(metrics.createdAt) },
    };
  },
});
