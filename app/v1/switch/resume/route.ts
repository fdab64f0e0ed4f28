import { resume } from "@/lib/features/outbox/resume";
import { route } from "@/lib/http/route";

export const POST = route(resume);
