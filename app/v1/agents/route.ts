import { registerAgent } from "@/lib/features/agents/register-agent";
import { listAgents } from "@/lib/features/switch/read-agents";
import { route } from "@/lib/http/route";

export const GET = route(listAgents);
export const POST = route(registerAgent, { status: 201 });
