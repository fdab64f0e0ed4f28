import { listIrreversible } from "@/lib/features/runs/list-irreversible";
import { route } from "@/lib/http/route";

export const GET = route(listIrreversible);
