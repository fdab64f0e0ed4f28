import { requireTwoStep } from "@/lib/features/people/require-two-step";
import { route } from "@/lib/http/route";

export const PUT = route(requireTwoStep);
