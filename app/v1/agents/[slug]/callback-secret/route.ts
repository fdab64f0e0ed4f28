import { readCallbackSecret } from "@/lib/features/agents/read-callback-secret";
import { route } from "@/lib/http/route";

export const GET = route(readCallbackSecret);
