import { readPushStatus } from "@/lib/features/alerts/read-push-status";
import { route } from "@/lib/http/route";

export const GET = route(readPushStatus);
