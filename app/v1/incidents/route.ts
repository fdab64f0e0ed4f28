import { declareIncident } from "@/lib/features/incidents/declare-incident";
import { listIncidents } from "@/lib/features/incidents/list-incidents";
import { route } from "@/lib/http/route";

export const GET = route(listIncidents);
export const POST = route(declareIncident);
