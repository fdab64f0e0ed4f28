import { sendUndo } from "@/lib/features/incidents/send-undo";
import { route } from "@/lib/http/route";

export const POST = route(sendUndo);
