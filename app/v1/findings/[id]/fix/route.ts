import { noteFix } from "@/lib/features/drills/note-fix";
import { route } from "@/lib/http/route";

export const POST = route(noteFix);
