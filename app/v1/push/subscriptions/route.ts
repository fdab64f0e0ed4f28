import { subscribe } from "@/lib/features/alerts/subscribe";
import { route } from "@/lib/http/route";

export const POST = route(subscribe, { status: 201 });
