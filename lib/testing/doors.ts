// The same payment through each door. A door can ask for it, and later try to get its yes.
// Both say what they were told may run, if anything.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { now } from "@/lib/platform/clock";
import { eventually } from "./client";

export const OUTBOX_DELAY = 600;

/** What a rule calls the payment and its amount, at each door. */
export const namesAt = (door) =>
  door === "outbox" ? { tool: "outbox.pay", argument: "body.amount" } : { tool: "pay", argument: "amount" };

export const addPayDestination = (app) =>
  app.owner.post("/v1/destinations", { name: "pay", url: app.outside.origin, delay_seconds: OUTBOX_DELAY });

export async function openDoors(app, agent) {
  const mcp = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { Authorization: `Bearer ${agent.token}` } };
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/mcp", app.origin), { requestInit }));
  async function callTool(name, input) {
    const { structuredContent: answer } = await mcp.callTool({ name, arguments: input });
    return { id: input.id ?? answer.id, yes: answer.status === "approved" ? answer.arguments.amount : undefined };
  }

  async function guard(amount, approval_id?) {
    const { verdict, action_id } = await agent.guard("pay", { amount }, { approval_id });
    return { id: action_id, yes: verdict === "allow" ? amount : undefined };
  }

  const proposed = ({ id, status }, amount) => ({ id, yes: status === "approved" ? amount : undefined });
  const path = `/${agent.slug}`;
  let seen = 0;

  return {
    actions: {
      ask: async (amount) =>
        proposed(
          await agent.propose({ kind: "pay", payload: { amount }, editable: ["payload"], expires_in: 1800 }),
          amount,
        ),
      async redeem(id) {
        const { body } = await agent.send("GET", `/v1/actions/${id}`);
        return proposed({ id, status: body.status }, body.payload?.amount);
      },
    },
    guard: { ask: guard, redeem: (id, amount) => guard(amount, id) },
    mcp: {
      ask: (amount) =>
        callTool("request_approval", { tool: "pay", title: "Pay", arguments: { amount }, expires_in: 1800 }),
      redeem: (id) => callTool("wait_for_approval", { id, wait: 0 }),
    },
    outbox: {
      ask: async (amount) =>
        proposed(await agent.post("/v1/outbox", { destination: "pay", path, body: { amount } }), amount),
      /** Here the yes is a request at the destination. Waits until all that is due has gone, and gives the new ones. */
      async arrivals() {
        const isDue = ({ state, send_at }) => state === "sending" || send_at * 1000 <= now();
        await eventually(async () => !(await agent.get("/v1/outbox?state=queued")).items.some(isDue));
        const fresh = app.outside.sentTo(path).slice(seen);
        seen += fresh.length;
        return fresh.map(({ headers, body }) => ({ id: headers["idempotency-key"], yes: JSON.parse(body).amount }));
      },
    },
    close: () => mcp.close(),
  };
}
