import { nothing } from "@/lib/contracts/fields";
import { metricsToken } from "@/lib/contracts/monitoring";
import { newToken, sha256 } from "@/lib/platform/crypto";
import { linkTo } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { metricsSetting } from "./metrics-setting";

/** There is one token, so a new one ends the last. */
export const makeMetricsToken = verb({
  does: "make the metrics token",
  right: "manage_people",
  input: nothing,
  output: metricsToken,
  run: (actor) =>
    write(async (tx) => {
      const token = newToken("asm");
      await metricsSetting.save(tx, { tokenHash: sha256(token), createdAt: tx.now });
      record(tx, actor, "access.token_created", "for metrics");
      return { token, url: linkTo("/metrics") };
    }),
});
