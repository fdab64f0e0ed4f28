import { makeMetricsToken } from "@/lib/features/monitoring/make-metrics-token";
import { revokeMetricsToken } from "@/lib/features/monitoring/revoke-metrics-token";
import { route } from "@/lib/http/route";

export const POST = route(makeMetricsToken, { status: 201 });
export const DELETE = route(revokeMetricsToken);
