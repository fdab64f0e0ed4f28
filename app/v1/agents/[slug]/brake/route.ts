import { setBrake } from "@/lib/features/agents/set-brake";
import { route } from "@/lib/http/route";

export const PATCH = route(setBrake);
