import { createPersonalToken } from "@/lib/features/people/create-personal-token";
import { route } from "@/lib/http/route";

export const POST = route(createPersonalToken, { status: 201 });
