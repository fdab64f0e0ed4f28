import { describeApi } from "@/lib/http/openapi/document";
import { type Endpoint, route } from "@/lib/http/route";

// Found by the bundler, so that a new route is described without being listed anywhere.
const others = import.meta.glob(["/app/**/route.ts", "!/app/api/auth/**", "!/app/v1/openapi.json/**"]);

export const GET: Endpoint = route(describeApi({ ...others, "/app/v1/openapi.json/route.ts": async () => ({ GET }) }));
