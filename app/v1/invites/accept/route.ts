import { acceptInvite } from "@/lib/features/people/accept-invite";
import { route } from "@/lib/http/route";

export const POST = route(acceptInvite, { status: 201 });
