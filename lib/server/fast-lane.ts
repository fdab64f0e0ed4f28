import type { IncomingMessage, ServerResponse } from "node:http";
import { unescape as decodePercents } from "node:querystring";
import { pipeline } from "node:stream/promises";
import type { Incoming, Outgoing } from "@/lib/http/exchange";
import type { Endpoint } from "@/lib/http/route";
import { log } from "@/lib/platform/log";

/** The modules of route handlers, by their folder under app/, such as "/v1/actions/[id]". */
export type Routes = Record<string, Partial<Record<string, Endpoint>>>;

const NO_PARAMS = {};
const NO_SNIFF = { "x-content-type-options": "nosniff" };

class NodeIncoming implements Incoming {
  private gone?: AbortController;

  constructor(
    private readonly request: IncomingMessage,
    private readonly response: ServerResponse,
    readonly method: string,
    readonly search: string,
    readonly params: Record<string, string>,
  ) {}

  header(name: string) {
    return this.request.headers[name] as string | undefined;
  }

  body() {
    return this.request;
  }

  // Made on demand: it costs more than the rest of a flag poll, and only requests that wait need it.
  get signal() {
    if (!this.gone) {
      const gone = new AbortController();
      if (this.request.socket.destroyed) gone.abort();
      else this.response.once("close", () => this.response.writableEnded || gone.abort());
      this.gone = gone;
    }
    return this.gone.signal;
  }
}

function send(request: IncomingMessage, response: ServerResponse, { status, headers, body }: Outgoing): void {
  const lines: string[] = [];
  for (const each of [headers, NO_SNIFF] as Outgoing["headers"][])
    for (const name in each) lines.push(name, each[name] as string);
  if (typeof body === "string") {
    lines.push("content-length", `${Buffer.byteLength(body)}`);
    response.writeHead(status, lines).end(body);
  } else {
    pipeline(body, response.writeHead(status, lines)).catch((err) => log.warn({ err }, "an answer was cut short"));
  }
  if (status >= 400 && !request.complete) {
    // Closing now could reset the connection before the client has read the refusal. Reading on for ever is no better.
    request.resume();
    setTimeout(() => request.complete || request.socket.destroy(), 2000).unref();
  }
}

/** Serves route handlers straight from node:http. The listener returns false for a request that is not theirs. */
export function fastLane(routes: Routes): (request: IncomingMessage, response: ServerResponse) => boolean {
  const entries = Object.entries(routes);
  const fixed = new Map(entries.filter(([path]) => !path.includes("[")));
  const patterned = entries
    .filter(([path]) => path.includes("["))
    .map(([path, methods]) => ({ pattern: new RegExp(`^${path.replace(/\[(\w+)\]/g, "(?<$1>[^/]+)")}$`), methods }));

  function match(path: string) {
    for (const { pattern, methods } of patterned) {
      const groups = pattern.exec(path)?.groups;
      if (!groups) continue;
      return {
        methods,
        params: Object.fromEntries(Object.entries(groups).map(([key, raw]) => [key, decodePercents(raw)])),
      };
    }
  }

  return (request, response) => {
    const { url = "/", method = "GET" } = request;
    const mark = url.indexOf("?");
    const path = mark < 0 ? url : url.slice(0, mark);
    const methods = fixed.get(path);
    const found = methods ? { methods, params: NO_PARAMS } : match(path);
    const endpoint = found?.methods[method];
    if (!endpoint) return false;

    const incoming = new NodeIncoming(request, response, method, mark < 0 ? "" : url.slice(mark + 1), found.params);
    endpoint.answer(incoming).then((answer) => send(request, response, answer));
    return true;
  };
}
