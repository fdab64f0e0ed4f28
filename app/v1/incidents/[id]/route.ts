import { readIncident } from "@/lib/features/incidents/read-incident";
import { route } from "@/lib/http/route";

export const GET = route(readIncident);
