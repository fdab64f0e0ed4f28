import { readDrillStanding } from "@/lib/features/drills/read-drill-standing";
import { route } from "@/lib/http/route";

export const GET = route(readDrillStanding);
