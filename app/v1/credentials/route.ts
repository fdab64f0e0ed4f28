import { listCredentials } from "@/lib/features/people/list-credentials";
import { route } from "@/lib/http/route";

export const GET = route(listCredentials);
