import { unsubscribe } from "@/lib/features/alerts/unsubscribe";
import { route } from "@/lib/http/route";

export const DELETE = route(unsubscribe);
