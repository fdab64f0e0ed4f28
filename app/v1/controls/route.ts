import { listControls } from "@/lib/features/controls/list-controls";
import { route } from "@/lib/http/route";

export const GET = route(listControls);
