import { toSeconds } from "@/lib/contracts/fields";
import type { Invite } from "@/lib/contracts/people";
import type { Role } from "@/lib/contracts/roles";
import { now } from "@/lib/platform/clock";
import { sha256 } from "@/lib/platform/crypto";
import { Refusal } from "@/lib/platform/refusal";
import type { Db, Row } from "@/lib/platform/runtime";
import { mayManage } from "./person";

export const inviteView = (row: Row.Invite, inviter: { email: string }): Invite => ({
  id: row.id,
  email: row.email,
  role: row.role as Role,
  invited_by: inviter.email,
  expires_at: toSeconds(row.expiresAt),
});

export async function findInvite(db: Db, code: string) {
  const found = await db.invite.findUnique({
    where: { codeHash: sha256(code.toLowerCase()) },
    include: { inviter: true },
  });
  // Otherwise someone about to be demoted could leave themselves a way back.
  if (found && found.expiresAt > now() && mayManage(found.inviter, found.role)) return found;
  throw new Refusal(404, "invite_gone", "This invite was used or withdrawn, or has expired. Ask for a new one.");
}
