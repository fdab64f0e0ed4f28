import { confirmSecret } from "@/lib/features/people/confirm-secret";
import { route } from "@/lib/http/route";

export const POST = route(confirmSecret);
