import { addRule } from "@/lib/features/rules/add-rule";
import { listRules } from "@/lib/features/rules/list-rules";
import { route } from "@/lib/http/route";

export const GET = route(listRules);
export const POST = route(addRule, { status: 201 });
