import { readSwitch } from "@/lib/features/switch/read-switch";
import { route } from "@/lib/http/route";

export const GET = route(readSwitch);
