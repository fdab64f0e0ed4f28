import { changePassword } from "@/lib/features/people/change-password";
import { route } from "@/lib/http/route";

export const POST = route(changePassword);
