import { readHandoff } from "@/lib/features/handoffs/read-handoffs";
import { route } from "@/lib/http/route";

export const GET = route(readHandoff);
