import { tickUndo } from "@/lib/features/incidents/tick-undo";
import { route } from "@/lib/http/route";

export const PUT = route(tickUndo);
