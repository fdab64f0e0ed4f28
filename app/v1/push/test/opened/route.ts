import { noteTestOpened } from "@/lib/features/alerts/note-test-opened";
import { route } from "@/lib/http/route";

export const POST = route(noteTestOpened);
