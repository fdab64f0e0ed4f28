import { item, settleItemInput } from "@/lib/contracts/outbox";
import { record } from "../audit/record";
import { auditDetail } from "../calls/release";
import { verb } from "../verb";
import { changeItem } from "./item-change";

export const settleItem = verb({
  does: "say what became of outbox items",
  right: "decide",
  input: settleItemInput,
  output: item,
  run: (actor, { arrived, reason, ...target }) =>
    changeItem(target, ["unknown"], ({ tx, ledger }, call) => {
      record(tx, actor, "outbox.settled", call.agent, { reason, detail: { ...auditDetail(call), arrived } });
      const resultDetail = `${actor.email} found that it ${arrived ? "arrived" : "did not arrive"}.`;
      return ledger.change(call, { state: arrived ? "executed" : "failed", code: "settled", resultDetail });
    }),
});
