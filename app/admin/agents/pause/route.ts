import { pause } from "@/lib/features/switch/pause";
import { route } from "@/lib/http/route";

export const POST = route(pause, { ignoreInput: true });
