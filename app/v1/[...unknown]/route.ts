import { endpoint } from "@/lib/http/route";
import { Refusal } from "@/lib/platform/refusal";

// Otherwise a client with a mistyped path would get a web page.
const unknown = endpoint(async () => {
  throw new Refusal(404, "no_such_endpoint", "There is no such endpoint. Check the path.");
});

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
