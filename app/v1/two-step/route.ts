import { readTwoStep } from "@/lib/features/people/read-two-step";
import { route } from "@/lib/http/route";

export const GET = route(readTwoStep);
