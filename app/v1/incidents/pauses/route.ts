import { listPauses } from "@/lib/features/incidents/list-incidents";
import { route } from "@/lib/http/route";

export const GET = route(listPauses);
