import { explainHold } from "@/lib/features/switch/explain-hold";
import { route } from "@/lib/http/route";

export const PUT = route(explainHold);
