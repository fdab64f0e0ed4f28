import { listSchedules } from "@/lib/features/drills/list-schedules";
import { scheduleDrill } from "@/lib/features/drills/schedule-drill";
import { route } from "@/lib/http/route";

export const GET = route(listSchedules);
export const POST = route(scheduleDrill, { status: 201 });
