import { denyWaiting } from "@/lib/features/calls/deny-waiting";
import { route } from "@/lib/http/route";

export const POST = route(denyWaiting);
