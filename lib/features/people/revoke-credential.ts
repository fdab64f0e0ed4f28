import { z } from "zod";
import { DONE, done, id } from "@/lib/contracts/fields";
import { notFound } from "@/lib/platform/refusal";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { record } from "../audit/record";
import { verb } from "../verb";
import { checkMayHandleCredentials } from "./person-change";

export const revokeCredential = verb({
  does: "revoke a device or token",
  right: "own_account",
  input: z.object({ id }),
  output: done,
  async run(actor, where) {
    const found = await reader().credential.findUnique({ where, include: { person: true } });
    if (!found) throw notFound("such device or token");
    await checkMayHandleCredentials(actor, found.person);
    return write(async (tx) => {
      const { count } = await tx.db.credential.deleteMany({ where });
      if (count > 0)
        record(tx, actor, "access.revoked", found.name, { detail: { kind: found.kind, of: found.person.email } });
      return DONE;
    });
  },
});
