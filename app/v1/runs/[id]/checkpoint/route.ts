import { saveCheckpoint } from "@/lib/features/runs/save-checkpoint";
import { route } from "@/lib/http/route";

export const POST = route(saveCheckpoint);
