import { scheduleAgent } from "@/lib/features/agents/schedule-agent";
import { readAgent } from "@/lib/features/switch/read-agents";
import { route } from "@/lib/http/route";

export const GET = route(readAgent);
export const PATCH = route(scheduleAgent);
