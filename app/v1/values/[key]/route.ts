import { deleteValue } from "@/lib/features/controls/delete-value";
import { readValue } from "@/lib/features/controls/read-values";
import { setValue } from "@/lib/features/controls/set-value";
import { route } from "@/lib/http/route";

export const GET = route(readValue);
export const PUT = route(setValue);
export const DELETE = route(deleteValue);
