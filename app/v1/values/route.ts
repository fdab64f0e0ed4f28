import { listValues } from "@/lib/features/controls/read-values";
import { route } from "@/lib/http/route";

export const GET = route(listValues);
