import { readMonitoring } from "@/lib/features/monitoring/read-monitoring";
import { route } from "@/lib/http/route";

export const GET = route(readMonitoring);
