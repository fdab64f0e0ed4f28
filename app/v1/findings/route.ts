import { listFindings } from "@/lib/features/drills/list-findings";
import { route } from "@/lib/http/route";

export const GET = route(listFindings);
