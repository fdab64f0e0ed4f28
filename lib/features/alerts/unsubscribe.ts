import { z } from "zod";
import { DONE, done, id } from "@/lib/contracts/fields";
import { notFound } from "@/lib/platform/refusal";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { ownedBy } from "./subscription";

export const unsubscribe = verb({
  does: "turn off alerts",
  right: "own_account",
  input: z.object({ id }),
  output: done,
  run: (actor, where) =>
    write(async (tx) => {
      const found = await tx.db.pushSubscription.findFirst({
        where: { ...where, ...ownedBy(actor.id) },
        include: { credential: true },
      });
      if (!found) throw notFound("such subscription");
      await tx.db.pushSubscription.delete({ where });
      record(tx, actor, "settings.alerts_off", found.credential.name);
      return DONE;
    }),
});
