import { z } from "zod";
import { nothing } from "@/lib/contracts/fields";
import { destination } from "@/lib/contracts/outbox";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { destinationsByName } from "./destination";
import { destinationView } from "./destination-view";

export const listDestinations = verb({
  does: "see the destinations",
  right: "read_own",
  input: nothing,
  output: z.object({ items: z.array(destination) }),
  run: async (actor) => ({
    items: [...(await destinationsByName(reader())).values()].map((row) => destinationView(actor, row)),
  }),
});
