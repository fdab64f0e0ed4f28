import { hideFirstRun } from "@/lib/features/first-run/hide-first-run";
import { readFirstRun } from "@/lib/features/first-run/read-first-run";
import { route } from "@/lib/http/route";

export const GET = route(readFirstRun);
export const PATCH = route(hideFirstRun);
