import { stopPosting } from "@/lib/features/slack/stop-posting";
import { route } from "@/lib/http/route";

export const DELETE = route(stopPosting);
