import { DONE, done } from "@/lib/contracts/fields";
import { destinationTarget } from "@/lib/contracts/outbox";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { findDestination } from "./destination";
import { destinationDetail } from "./destination-view";
import { discardMisaddressed } from "./discard-items";

export const removeDestination = verb({
  does: "remove destinations",
  right: "manage_agents",
  input: destinationTarget,
  output: done,
  async run(actor, { name }) {
    await write(async (tx) => {
      const row = await findDestination(tx.db, name);
      await tx.db.destination.delete({ where: { name } });
      record(tx, actor, "outbox.destination_removed", name, { detail: destinationDetail(row) });
    });
    await discardMisaddressed(name);
    return DONE;
  },
});
