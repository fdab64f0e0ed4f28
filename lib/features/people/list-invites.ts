import { z } from "zod";
import { nothing } from "@/lib/contracts/fields";
import { invite } from "@/lib/contracts/people";
import { now } from "@/lib/platform/clock";
import { reader } from "@/lib/platform/runtime";
import { verb } from "../verb";
import { inviteView } from "./invite";

export const listInvites = verb({
  does: "see invites",
  right: "manage_people",
  input: nothing,
  output: z.object({ items: z.array(invite) }),
  async run() {
    const where = { expiresAt: { gt: now() } };
    const rows = await reader().invite.findMany({ where, include: { inviter: true }, orderBy: { id: "desc" } });
    return { items: rows.map((row) => inviteView(row, row.inviter)) };
  },
});
