import { createServer, request } from "node:http";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "@/lib/testing/outside";

/**
 * Stands between a client and a server on loopback. `relay.fault(request)` may name what goes wrong: "silent"
 * swallows the request, and "lost" delivers it but drops its answer. A promise delays it. A promise from
 * `relay.beforeAnswer(request)` delays the answer.
 */
export async function startRelay(target) {
  const relay = { url: "", fault: (_request) => undefined, beforeAnswer: (_request) => undefined };
  const server = createServer(async (incoming, response) => {
    const fault = await relay.fault(incoming);
    if (fault === "silent") return;
    const { method, headers } = incoming;
    const onward = request(target + incoming.url, { method, headers }, async (answer) => {
      await relay.beforeAnswer(incoming);
      if (fault === "lost") response.destroy();
      else if (relay.fault(incoming) !== "silent") answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(onward.on("error", () => response.destroy()));
    response.on("close", () => onward.destroy());
  });
  relay.url = (await listenOnLoopback(server)).origin;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return relay;
}

/** Loses the answer to the first request whose line matches. */
export function loseOnce(relay, pattern) {
  let hasStruck = false;
  relay.fault = ({ method, url }) => {
    if (hasStruck || !pattern.test(`${method} ${url}`)) return undefined;
    hasStruck = true;
    return "lost";
  };
}
