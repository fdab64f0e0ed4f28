import { removeLink } from "@/lib/features/slack/remove-link";
import { route } from "@/lib/http/route";

export const DELETE = route(removeLink);
