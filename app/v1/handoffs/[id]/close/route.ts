import { closeHandoff } from "@/lib/features/handoffs/close-handoff";
import { route } from "@/lib/http/route";

export const POST = route(closeHandoff);
