import { withdrawInvite } from "@/lib/features/people/withdraw-invite";
import { route } from "@/lib/http/route";

export const DELETE = route(withdrawInvite);
