// On the older handshake a client cancels with a second request, and leaves the first open. A wait that went on
// would spend an approval on an answer that the client throws away.
import type { AgentActor } from "@/lib/contracts/actor";
import { isJsonObject, type Json, type JsonObject } from "@/lib/contracts/fields";
import { processState } from "@/lib/platform/process-state";

const open = processState("mcp-requests", () => new Map<AbortController, string>());

// Two instances of an agent may use the same id. The other one then only hears "pending" early.
const nameOf = (actor: AgentActor, id: Json | undefined) => JSON.stringify([actor.name, id]);

/** Serves a message with a signal that a later cancellation aborts. */
export async function cancellably<Answer>(
  actor: AgentActor,
  { id, method, params }: JsonObject,
  serve: (cancelled: AbortSignal) => Promise<Answer>,
): Promise<Answer> {
  if (method === "notifications/cancelled" && isJsonObject(params)) {
    const cancelled = nameOf(actor, params.requestId);
    for (const [request, name] of open) if (name === cancelled) request.abort();
  }
  const request = new AbortController();
  open.set(request, nameOf(actor, id));
  return serve(request.signal).finally(() => open.delete(request));
}
