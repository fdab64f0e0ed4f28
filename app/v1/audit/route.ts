import { listAudit } from "@/lib/features/audit/list-audit";
import { route } from "@/lib/http/route";

export const GET = route(listAudit);
