// Reverse proxies on loopback. Starting one returns the way to stop it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { eventually } from "../../lib/testing/client";
import { installedNginx } from "../../scripts/nginx.mjs";

const CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout privkey.pem -out fullchain.pem";

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** The shipped configuration, with a certificate of its own making. */
async function nginx(port, upstream) {
  const folder = mkdtempSync(join(tmpdir(), "allstop-nginx-"));
  execFileSync("openssl", CERTIFICATE.split(" "), { cwd: folder, stdio: "pipe" });
  const site = readFileSync("deploy/nginx.conf", "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("http://127.0.0.1:3000", upstream)
    .replaceAll("/etc/ssl/allstop", folder);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  const whole = `daemon off; master_process off; pid pid; error_log stderr; events {} http { ${spools.join(" ")}\n${site}}`;
  writeFileSync(join(folder, "nginx.conf"), whole);

  const child = spawn(installedNginx(), ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const ended = once(child, "exit");
  await eventually(() => isListening(port));
  return async () => {
    child.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
}

/** Passes on no byte of an answer until it has all of it, as a quick tunnel does. It also rewrites Host. */
async function buffering(port, upstream) {
  const server = createServer((incoming, response) => {
    const { host, ...headers } = incoming.headers;
    const outgoing = request(upstream + incoming.url, {
      method: incoming.method,
      headers: { ...headers, "x-forwarded-host": host, "x-forwarded-proto": "http" },
    });
    response.on("close", () => outgoing.destroy());
    once(incoming.pipe(outgoing.on("error", () => response.destroy())), "response")
      .then(async ([answer]) => {
        const body = await buffer(answer);
        response.writeHead(answer.statusCode, answer.headers).end(body);
      })
      .catch(() => response.destroy());
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return async () => server.close().closeAllConnections();
}

/** `npm test` says so when nginx is not among them. */
export const PROXIES = [
  { name: "a proxy that buffers whole answers", scheme: "http", start: buffering },
  ...(installedNginx() ? [{ name: "nginx with HTTPS", scheme: "https", start: nginx }] : []),
];
