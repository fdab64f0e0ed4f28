import { decideCall } from "@/lib/features/calls/decide-call";
import { route } from "@/lib/http/route";

export const POST = route(decideCall);
