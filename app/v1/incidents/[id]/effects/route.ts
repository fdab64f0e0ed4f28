import { listEffects } from "@/lib/features/incidents/list-effects";
import { route } from "@/lib/http/route";

export const GET = route(listEffects);
