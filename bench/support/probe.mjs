// Loaded into each measured server, so that all are measured alike and none needs code of its own for it.
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  createServer((request, response) => {
    if (request.url === "/collected") globalThis.gc();
    const { user, system } = process.cpuUsage();
    const files = readdirSync("/dev/fd").length;
    response.end(JSON.stringify({ cpu: user + system, files, ...process.memoryUsage() }));
  })
    .listen(Number(process.env.PROBE_PORT), "127.0.0.1")
    .unref();
}
