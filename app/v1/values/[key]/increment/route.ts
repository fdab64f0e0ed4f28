import { incrementValue } from "@/lib/features/controls/increment-value";
import { route } from "@/lib/http/route";

export const POST = route(incrementValue);
