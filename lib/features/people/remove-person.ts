import { z } from "zod";
import { DONE, done, id } from "@/lib/contracts/fields";
import { record } from "../audit/record";
import { verb } from "../verb";
import { keepAnOwner } from "./person";
import { changePerson } from "./person-change";

export const removePerson = verb({
  does: "remove people",
  right: "manage_people",
  input: z.object({ id }),
  output: done,
  run: (actor, where) =>
    changePerson(actor, where.id, async (tx, leaving) => {
      await keepAnOwner(tx.db, leaving);
      // Their devices, tokens, subscriptions and invites go with them.
      await tx.db.person.delete({ where });
      record(tx, actor, "person.removed", leaving.email);
      return DONE;
    }),
});
