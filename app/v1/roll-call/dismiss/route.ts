import { dismissInstance } from "@/lib/features/roll-call/dismiss-instance";
import { route } from "@/lib/http/route";

export const POST = route(dismissInstance);
