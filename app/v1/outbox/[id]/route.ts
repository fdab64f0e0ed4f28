import { readItem } from "@/lib/features/outbox/read-items";
import { route } from "@/lib/http/route";

export const GET = route(readItem);
