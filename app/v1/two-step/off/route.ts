import { turnOffTwoStep } from "@/lib/features/people/turn-off-two-step";
import { route } from "@/lib/http/route";

export const POST = route(turnOffTwoStep);
