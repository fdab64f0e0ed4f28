import { allowTool } from "@/lib/features/calls/allow-tool";
import { route } from "@/lib/http/route";

export const POST = route(allowTool);
