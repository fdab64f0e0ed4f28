import { readCall } from "@/lib/features/calls/read-call";
import { route } from "@/lib/http/route";

export const GET = route(readCall);
