import { z } from "zod";
import { DONE, done, id } from "@/lib/contracts/fields";
import { notFound } from "@/lib/platform/refusal";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { refuse, verb } from "../verb";
import { mayManage } from "./person";

export const withdrawInvite = verb({
  does: "withdraw invites",
  right: "manage_people",
  input: z.object({ id }),
  output: done,
  async run(actor, where) {
    const row = await reader().invite.findUnique({ where });
    if (!row) throw notFound("such invite");
    if (!mayManage(actor, row.role)) return refuse(actor, "withdraw an owner's invite");
    return write(async (tx) => {
      if ((await tx.db.invite.deleteMany({ where })).count === 0) throw notFound("such invite");
      record(tx, actor, "person.invite_withdrawn", row.email);
      return DONE;
    });
  },
});
