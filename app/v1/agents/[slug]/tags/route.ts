import { tagAgent } from "@/lib/features/switch/tag-agent";
import { route } from "@/lib/http/route";

export const PUT = route(tagAgent);
