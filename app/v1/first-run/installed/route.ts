import { noteInstalled } from "@/lib/features/first-run/note-installed";
import { route } from "@/lib/http/route";

export const POST = route(noteInstalled);
