import { adjustControl } from "@/lib/features/rules/adjust-control";
import { removeControl } from "@/lib/features/rules/remove-control";
import { setControl } from "@/lib/features/rules/set-control";
import { route } from "@/lib/http/route";

export const PUT = route(setControl);
export const PATCH = route(adjustControl);
export const DELETE = route(removeControl);
