import { readChanges } from "@/lib/features/changes/read-changes";
import { route } from "@/lib/http/route";

export const GET = route(readChanges);
