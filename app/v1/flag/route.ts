import { readFlag } from "@/lib/features/switch/read-flag";
import { route } from "@/lib/http/route";

export const GET = route(readFlag, { takesNoTurn: true });
