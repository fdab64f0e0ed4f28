import { readSlackManifest } from "@/lib/features/slack/read-slack-manifest";
import { route } from "@/lib/http/route";

export const GET = route(readSlackManifest);
