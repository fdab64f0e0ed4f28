import { sendItemAgain } from "@/lib/features/outbox/send-item-again";
import { route } from "@/lib/http/route";

export const POST = route(sendItemAgain);
