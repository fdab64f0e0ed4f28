import { DONE, done, nothing } from "@/lib/contracts/fields";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { metricsSetting } from "./metrics-setting";

export const revokeMetricsToken = verb({
  does: "revoke the metrics token",
  right: "manage_people",
  input: nothing,
  output: done,
  run: (actor) =>
    write(async (tx) => {
      if (!(await metricsSetting.read(tx))) return DONE;
      await metricsSetting.save(tx, undefined);
      record(tx, actor, "access.revoked", "the token for metrics");
      return DONE;
    }),
});
