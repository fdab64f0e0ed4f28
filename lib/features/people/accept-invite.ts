import { acceptInviteInput, welcome } from "@/lib/contracts/people";
import { reader } from "@/lib/platform/runtime";
import { write } from "@/lib/platform/writer";
import { verb } from "../verb";
import { findInvite } from "./invite";
import { hashPassword } from "./passwords";
import { addPerson } from "./person";

export const acceptInvite = verb({
  does: "accept an invite",
  right: "public",
  input: acceptInviteInput,
  output: welcome,
  async run(_actor, { code, name, password, token }) {
    await findInvite(reader(), code);
    const passwordHash = await hashPassword(password);
    return write(async (tx) => {
      const { id, email, role } = await findInvite(tx.db, code);
      await tx.db.invite.delete({ where: { id } });
      return addPerson(tx, { name, email, role, passwordHash }, token);
    });
  },
});
