import { changeRole } from "@/lib/features/people/change-role";
import { removePerson } from "@/lib/features/people/remove-person";
import { route } from "@/lib/http/route";

export const PUT = route(changeRole);
export const DELETE = route(removePerson);
