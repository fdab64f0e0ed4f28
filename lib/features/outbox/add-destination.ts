import { addDestinationInput, destination } from "@/lib/contracts/outbox";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { checkedAddress } from "./address";
import { headerColumns } from "./destination";
import { destinationDetail, destinationView } from "./destination-view";

export const addDestination = verb({
  does: "add destinations",
  right: "manage_agents",
  input: addDestinationInput,
  output: destination,
  run: (actor, { name, headers, delay_seconds: delaySeconds, ...input }) =>
    write(async (tx) => {
      const url = checkedAddress(input.url);
      if (await tx.db.destination.findUnique({ where: { name } })) {
        throw new Refusal(409, "name_taken", `There is already a destination "${name}". Choose another name.`);
      }
      const data = { name, url, delaySeconds, addressedAt: tx.now, ...headerColumns(url, headers) };
      const row = await tx.db.destination.create({ data });
      record(tx, actor, "outbox.destination_added", name, { detail: destinationDetail(row) });
      return destinationView(actor, row);
    }),
});
