import { disconnectSlack } from "@/lib/features/slack/disconnect-slack";
import { readSlack } from "@/lib/features/slack/read-slack";
import { setUpSlack } from "@/lib/features/slack/set-up-slack";
import { route } from "@/lib/http/route";

export const GET = route(readSlack);
export const PUT = route(setUpSlack);
export const DELETE = route(disconnectSlack);
