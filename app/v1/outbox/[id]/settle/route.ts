import { settleItem } from "@/lib/features/outbox/settle-item";
import { route } from "@/lib/http/route";

export const POST = route(settleItem);
