import { changeDestinationInput, destination } from "@/lib/contracts/outbox";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { checkedAddress } from "./address";
import { findDestination, headerColumns, NO_MISSES } from "./destination";
import { destinationDetail, destinationView } from "./destination-view";
import { discardMisaddressed } from "./discard-items";

export const changeDestination = verb({
  does: "change destinations",
  right: "manage_agents",
  input: changeDestinationInput,
  output: destination,
  async run(actor, { name, ...input }) {
    const row = await write(async (tx) => {
      const before = await findDestination(tx.db, name);
      const url = input.url ? checkedAddress(input.url) : before.url;
      const hasMoved = url !== before.url;
      // Otherwise changing the address would be a way to read the headers.
      const headers = input.headers ?? (hasMoved ? {} : undefined);
      const after = await tx.db.destination.update({
        where: { name },
        data: {
          delaySeconds: input.delay_seconds,
          ...(hasMoved && { url, addressedAt: tx.now }),
          ...(headers && { ...headerColumns(url, headers), ...NO_MISSES }),
        },
      });
      tx.changed("outbox");
      const detail = {
        from: destinationDetail(before),
        to: destinationDetail(after),
        new_url: hasMoved,
        new_headers: !!headers,
      };
      record(tx, actor, "outbox.destination_changed", name, { detail });
      return after;
    });
    await discardMisaddressed(name);
    return destinationView(actor, row);
  },
});
