import { discardFrozen } from "@/lib/features/outbox/discard-frozen";
import { route } from "@/lib/http/route";

export const POST = route(discardFrozen);
