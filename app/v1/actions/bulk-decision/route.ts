import { decideMany } from "@/lib/features/calls/decide-many";
import { route } from "@/lib/http/route";

export const POST = route(decideMany);
