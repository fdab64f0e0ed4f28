import { stop } from "@/lib/features/switch/stop";
import { route } from "@/lib/http/route";

export const POST = route(stop);
