// The yardstick: node:http answering every request with a flag's worth of JSON.
import { createServer } from "node:http";

const flag = { key: "agents.enabled", enabled: true, state: "running", version: "0123456789abcdef", lease_seconds: 30 };

createServer({ keepAliveTimeout: 120_000 }, (_request, response) => {
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify(flag));
}).listen({ port: Number(process.env.PORT), host: "127.0.0.1", backlog: 4096 });
