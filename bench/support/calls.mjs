// What the measured agents ask for.
import { range, request } from "./measure.mjs";

export const orderLookup = (n) => ({ tool: "orders.get", arguments: { order_id: `ord-${n}`, fields: ["status"] } });

export const refund = (n) => ({
  kind: "refunds.create",
  title: `Refund order ${n}`,
  preview: { body: `The parcel for order ${n} came back damaged.` },
  payload: { order_id: `ord-${n}`, amount: n % 500 },
});

export const allowLookups = (agent) => agent.rule("orders.get", "allow", { reversibility: "read" });

export const allowedCalls = (agent, body = orderLookup) => ({
  requests: [request("POST", "/v1/guard/tool_call", agent.token, body)],
  expect: '"verdict":"allow"',
});

/** A support chat of about 250 bytes a message, in which the user names the address that is written to. */
export const conversation = (length) => [
  { role: "user", content: "Please send the summary to kim@example.com when you are done." },
  ...range(length - 1, (n) => ({
    role: ["assistant", "tool", "user"][n % 3],
    content: `Order ${10_000 + n * 7} left the warehouse on day ${n % 28} and is tracked at https://example.com/t/${n}. ${"The customer asked about the delivery window and the invoice. ".repeat(2)}`,
  })),
];
