import { checkHealth } from "@/lib/features/monitoring/check-health";
import { route } from "@/lib/http/route";

export const GET = route(checkHealth);
