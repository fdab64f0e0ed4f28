import { createPauseToken } from "@/lib/features/people/create-pause-token";
import { route } from "@/lib/http/route";

export const POST = route(createPauseToken, { status: 201 });
