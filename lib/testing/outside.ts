// Stand-ins, on loopback, for what Allstop sends things to.
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { unique } from "./client";

export { freePort } from "../../scripts/free-port.mjs";

export async function listenOnLoopback(server) {
  // A test that computes for five seconds would otherwise reuse a connection just as this end closes it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}` };
}

/** Records every request. A path answers 201 unless `answer(path, (response, request) => ...)` says otherwise. */
export async function startOutside() {
  const requests = [];
  const answers = new Map();
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const request = { method: incoming.method, url: incoming.url, headers: incoming.headers, body };
    requests.push(request);
    (answers.get(request.url) ?? (() => response.writeHead(201).end()))(response, request);
  });
  const { origin } = await listenOnLoopback(server);
  const sentTo = (path) => requests.filter((request) => request.url === path);

  return {
    origin,
    requests,
    sentTo,
    answer: (path, respond) => answers.set(path, respond),
    /** A phone's push subscription, and the pushes that it was sent, decrypted. */
    phone() {
      const path = `/${unique("phone")}`;
      const privateKey = createECDH("prime256v1");
      const keys = { p256dh: privateKey.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
      const pushes = () =>
        sentTo(path).map(({ headers, body }) => {
          const text = ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret: keys.auth }).toString();
          return { headers, bytes: body.length, text, ...JSON.parse(text) };
        });
      return { path, subscription: { endpoint: origin + path, keys }, pushes };
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
