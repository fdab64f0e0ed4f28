import { testReviewer } from "@/lib/features/rules/test-reviewer";
import { route } from "@/lib/http/route";

export const POST = route(testReviewer);
