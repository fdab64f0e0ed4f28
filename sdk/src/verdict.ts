import type { Api, RequestOptions } from "./api.js";
import type { JsonObject } from "./json.js";

export interface Verdict {
  verdict: "allow" | "escalate" | "block";
  code: string;
  reason: string;
  action_id: string;
  arguments?: JsonObject;
  inbox_url: string;
}

const isVerdict = ({ verdict, code, reason, action_id }: Record<string, unknown>) =>
  ["allow", "escalate", "block"].includes(verdict as string) &&
  [code, reason, action_id].every((field) => typeof field === "string");

/** With its key, a request that is sent again after a lost yes is refused. */
export const askVerdict = (api: Api, request: { idempotency_key: string }, how?: RequestOptions) =>
  api.post<Verdict>("/v1/guard/tool_call", request, { ...how, repeatable: true, expect: isVerdict });
