import { changeRule } from "@/lib/features/rules/change-rule";
import { removeRule } from "@/lib/features/rules/remove-rule";
import { route } from "@/lib/http/route";

export const PUT = route(changeRule);
export const DELETE = route(removeRule);
