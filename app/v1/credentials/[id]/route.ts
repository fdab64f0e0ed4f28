import { revokeCredential } from "@/lib/features/people/revoke-credential";
import { route } from "@/lib/http/route";

export const DELETE = route(revokeCredential);
