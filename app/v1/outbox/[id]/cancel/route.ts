import { cancelItem } from "@/lib/features/outbox/cancel-item";
import { route } from "@/lib/http/route";

export const POST = route(cancelItem);
