import { STRANGER } from "@/lib/contracts/actor";
import { readMetrics } from "@/lib/features/monitoring/read-metrics";
import { NO_STORE } from "@/lib/http/exchange";
import { bearerOf } from "@/lib/http/identify";
import { endpoint } from "@/lib/http/route";

export const GET = endpoint(async (request) => {
  const { type, text } = await readMetrics(STRANGER, { token: bearerOf(request) });
  return { status: 200, headers: { "content-type": type, ...NO_STORE }, body: text };
});
