import { testSlack } from "@/lib/features/slack/test-slack";
import { route } from "@/lib/http/route";

export const POST = route(testSlack);
