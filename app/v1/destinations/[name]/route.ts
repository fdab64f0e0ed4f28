import { changeDestination } from "@/lib/features/outbox/change-destination";
import { removeDestination } from "@/lib/features/outbox/remove-destination";
import { route } from "@/lib/http/route";

export const PATCH = route(changeDestination);
export const DELETE = route(removeDestination);
