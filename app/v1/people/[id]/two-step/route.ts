import { resetTwoStep } from "@/lib/features/people/reset-two-step";
import { route } from "@/lib/http/route";

export const DELETE = route(resetTwoStep);
