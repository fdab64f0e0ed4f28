import { removeHeartbeat } from "@/lib/features/monitoring/remove-heartbeat";
import { setHeartbeat } from "@/lib/features/monitoring/set-heartbeat";
import { route } from "@/lib/http/route";

export const PUT = route(setHeartbeat);
export const DELETE = route(removeHeartbeat);
