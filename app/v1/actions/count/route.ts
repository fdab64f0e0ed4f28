import { countWaiting } from "@/lib/features/calls/count-waiting";
import { route } from "@/lib/http/route";

export const GET = route(countWaiting);
