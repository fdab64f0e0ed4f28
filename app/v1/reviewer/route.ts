import { readReviewer } from "@/lib/features/rules/read-reviewer";
import { removeReviewer } from "@/lib/features/rules/remove-reviewer";
import { setReviewer } from "@/lib/features/rules/set-reviewer";
import { route } from "@/lib/http/route";

export const GET = route(readReviewer);
export const PUT = route(setReviewer);
export const DELETE = route(removeReviewer);
