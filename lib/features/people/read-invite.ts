import { codeInput, invite } from "@/lib/contracts/people";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { findInvite, inviteView } from "./invite";

export const readInvite = verb({
  does: "read an invite",
  right: "public",
  input: codeInput,
  output: invite,
  async run(_actor, { code }) {
    const found = await findInvite(reader(), code);
    return inviteView(found, found.inviter);
  },
});
