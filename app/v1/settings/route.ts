import { changeSettings } from "@/lib/features/settings/change-settings";
import { readSettings } from "@/lib/features/settings/read-settings";
import { route } from "@/lib/http/route";

export const GET = route(readSettings);
export const PATCH = route(changeSettings);
