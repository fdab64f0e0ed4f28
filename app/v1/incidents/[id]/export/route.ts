import { exportIncident } from "@/lib/features/incidents/export-incident";
import { download } from "@/lib/http/exchange";
import { route } from "@/lib/http/route";

export const GET = route(exportIncident, {
  present: ({ id, text }) => download(`allstop-incident-${id}.md`, "text/markdown; charset=utf-8", text),
});
