import { listDrills } from "@/lib/features/drills/read-drills";
import { startDrill } from "@/lib/features/drills/start-drill";
import { route } from "@/lib/http/route";

export const GET = route(listDrills);
export const POST = route(startDrill, { status: 201 });
