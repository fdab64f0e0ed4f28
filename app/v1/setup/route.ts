import { setUp } from "@/lib/features/people/set-up";
import { route } from "@/lib/http/route";

export const POST = route(setUp, { status: 201 });
