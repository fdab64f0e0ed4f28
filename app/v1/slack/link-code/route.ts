import { createLinkCode } from "@/lib/features/slack/create-link-code";
import { route } from "@/lib/http/route";

export const POST = route(createLinkCode);
