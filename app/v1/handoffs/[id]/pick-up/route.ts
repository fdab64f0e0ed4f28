import { pickUpHandoff } from "@/lib/features/handoffs/pick-up-handoff";
import { route } from "@/lib/http/route";

export const POST = route(pickUpHandoff);
