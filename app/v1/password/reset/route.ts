import { resetPassword } from "@/lib/features/people/reset-password";
import { route } from "@/lib/http/route";

export const POST = route(resetPassword);
