import { listTools } from "@/lib/features/rules/list-tools";
import { route } from "@/lib/http/route";

export const GET = route(listTools);
