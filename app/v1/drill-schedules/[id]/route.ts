import { removeSchedule } from "@/lib/features/drills/remove-schedule";
import { route } from "@/lib/http/route";

export const DELETE = route(removeSchedule);
