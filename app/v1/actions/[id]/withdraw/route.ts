import { withdrawCall } from "@/lib/features/calls/withdraw-call";
import { route } from "@/lib/http/route";

export const POST = route(withdrawCall);
