import { listRuns } from "@/lib/features/runs/read-runs";
import { route } from "@/lib/http/route";

export const GET = route(listRuns);
