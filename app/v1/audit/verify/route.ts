import { verifyAudit } from "@/lib/features/audit/verify-audit";
import { route } from "@/lib/http/route";

export const GET = route(verifyAudit);
