import { invitePerson } from "@/lib/features/people/invite-person";
import { listInvites } from "@/lib/features/people/list-invites";
import { route } from "@/lib/http/route";

export const GET = route(listInvites);
export const POST = route(invitePerson, { status: 201 });
