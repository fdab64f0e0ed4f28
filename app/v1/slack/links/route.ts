import { listLinks } from "@/lib/features/slack/list-links";
import { route } from "@/lib/http/route";

export const GET = route(listLinks);
