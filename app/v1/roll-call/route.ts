import { readRollCall } from "@/lib/features/roll-call/read-roll-call";
import { route } from "@/lib/http/route";

export const GET = route(readRollCall);
