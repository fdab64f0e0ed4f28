import { endpoint } from "@/lib/http/route";

// Loaded at first use, so that the SDK does not delay the flag and the switch at start-up.
const mcp = endpoint(async (request) => (await import("@/lib/mcp/serve")).serveMcp(request));

// Older clients try GET for a stream, and must be told that there is none.
export { mcp as GET, mcp as POST };
