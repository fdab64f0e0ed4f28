import { z } from "zod";
import { json } from "@/lib/contracts/fields";
import { evaluationRequest } from "@/lib/contracts/ofrep";
import { slashCommand } from "@/lib/contracts/slack";

export interface OtherEndpoint {
  summary: string;
  description: string;
  /** Whether it takes a bearer token. */
  hasToken: boolean;
  body?: [type: string, schema: z.ZodType];
  /** By status: its meaning, and what it holds. */
  answers: Record<number, [description: string, type?: string, schema?: z.ZodType]>;
}

const [JSON_TYPE, FORM] = ["application/json", "application/x-www-form-urlencoded"];

const evaluation = z.looseObject({ key: z.string(), value: json, reason: z.string() });
const failure = z.object({ key: z.string(), errorCode: z.string(), errorDetails: z.string() });

const OFREP = {
  description: "OpenFeature's remote evaluation protocol, with an agent's key.",
  hasToken: true,
  body: [JSON_TYPE, evaluationRequest],
} satisfies Partial<OtherEndpoint>;
const MCP = { description: "The Model Context Protocol over HTTP, with an agent's key.", hasToken: true };
const SLACK = { description: "For Slack alone, which signs each request.", hasToken: false };

/** What `route(verb)` does not serve, because its shape is another protocol's. A test holds this to the route files. */
export const OTHER_ENDPOINTS: Record<string, OtherEndpoint> = {
  "POST /ofrep/v1/evaluate/flags": {
    ...OFREP,
    summary: "Evaluate the flag and every control",
    answers: { 200: ["Their values.", JSON_TYPE, z.object({ flags: z.array(evaluation) })], 304: ["No change."] },
  },
  "POST /ofrep/v1/evaluate/flags/{key}": {
    ...OFREP,
    summary: "Evaluate the flag or one control",
    answers: {
      200: ["Its value.", JSON_TYPE, evaluation],
      400: ["The request cannot be read.", JSON_TYPE, failure],
      404: ["There is no such control.", JSON_TYPE, failure],
      500: ["It could not be evaluated.", JSON_TYPE, failure],
    },
  },
  "GET /mcp": { ...MCP, summary: "Ask for a stream", answers: { 405: ["There is none.", JSON_TYPE] } },
  "POST /mcp": {
    ...MCP,
    summary: "Send an MCP message",
    body: [JSON_TYPE, json],
    answers: { 200: ["The result, as JSON or as events.", "*/*"], 202: ["A notification was taken."] },
  },
  "GET /metrics": {
    summary: "Read the metrics",
    description: "For Prometheus, with the metrics token.",
    hasToken: true,
    answers: { 200: ["The metrics.", "text/plain"] },
  },
  "POST /pause": {
    summary: "Pause everything from a form",
    description: "With a pause token in the form, or a signed-in browser's cookie.",
    hasToken: false,
    body: [FORM, z.object({ token: z.string().optional() })],
    answers: { 303: ["Back to the page, which says whether it worked."] },
  },
  "POST /slack/commands": {
    ...SLACK,
    summary: "Run a slash command",
    body: [FORM, slashCommand],
    answers: { 200: ["The message that Slack shows.", JSON_TYPE] },
  },
  "POST /slack/interactions": {
    ...SLACK,
    summary: "Decide a call by a button",
    body: [FORM, z.object({ payload: z.string() })],
    answers: { 200: ["Taken. The reply is a message of its own."] },
  },
};
