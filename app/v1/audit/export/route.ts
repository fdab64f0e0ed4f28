import { exportAudit } from "@/lib/features/audit/export-audit";
import { download } from "@/lib/http/exchange";
import { route } from "@/lib/http/route";

const TYPES = { csv: "text/csv; charset=utf-8", json: "application/json" };

export const GET = route(exportAudit, {
  present: ({ format, text }) => download(`allstop-audit.${format}`, TYPES[format], text),
});
