import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Command } from "commander";
import { Allstop } from "../../sdk/src/index.js";
import { apiFor } from "../connect.js";
import { AGENTS, REFUND_LIMIT, REFUND_RULE } from "../demo/agents.js";
import { startThrowawayServer } from "../demo/throwaway-server.js";
import { EXIT } from "../exit.js";
import { wholeNumber } from "../options.js";
import { say } from "../print.js";
import { interruption } from "../signals.js";

const EMAIL = "demo@example.com";

/** Sets the server up, and says how to get in. */
async function furnish(origin: string, code: string) {
  const password = randomBytes(8).toString("hex");
  const { token } = await apiFor(origin, "none").post<{ token: string }>(
    "/v1/setup",
    { code, name: "Demo", email: EMAIL, password },
    { timeoutSeconds: 60 },
  );
  const owner = apiFor(origin, token);
  const agents = [];
  for (const agent of AGENTS) {
    const { key } = await owner.post<{ key: string }>("/v1/agents", { slug: agent.slug, tags: agent.tags });
    agents.push({ ...agent, key });
  }
  await owner.request("PUT", "/v1/controls/refund-limit", REFUND_LIMIT);
  await owner.post("/v1/rules", REFUND_RULE);
  const { url } = await owner.post<{ url: string }>("/v1/pairing-codes");

  say(
    "",
    "The demo is running. Its data goes when you press Ctrl-C.",
    "",
    `  Open ${url}`,
    `  That link lasts two minutes. After that: ${EMAIL}, password ${password}`,
    "",
    "  1. Under Approvals, correct the reply to Dana, and approve it.",
    "  2. Under Switch, pause everything, and watch the three agents confirm.",
    "",
    `  For the CLI: export ALLSTOP_URL=${origin} ALLSTOP_TOKEN=${token}`,
    "",
  );
  return agents;
}

function startAgent(url: string, { slug, key, run }: (typeof AGENTS)[number] & { key: string }): void {
  let last: string | undefined;
  // A held agent skips a round every few seconds, which would push the sign-in off the screen.
  function print(line: string) {
    if (line !== last) say(`${slug.padEnd(8)}  ${line}`);
    last = line;
  }
  const allstop = new Allstop({ url, key, instance: `${slug}-1`, log: print });
  void run(allstop, print);
}

async function demo(options: { port?: number; url?: string }): Promise<void> {
  const interrupted = interruption();
  const whenInterrupted = once(interrupted, "abort");
  const server = await startThrowawayServer(options, interrupted);
  try {
    for (const agent of await furnish(server.origin, server.setupCode)) startAgent(server.origin, agent);
    await Promise.race([whenInterrupted, server.ended]);
  } finally {
    await server.stop();
  }
  // The agents have nobody left to sign off with.
  process.exit(interrupted.aborted ? EXIT.done : EXIT.unreachable);
}

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("try Allstop: a throwaway server with three example agents")
    .option("--port <port>", "where it listens (default: 3000, or any that is free)", wholeNumber(1, 65_535))
    .option("--url <address>", "its public address, if a tunnel leads to it")
    .action(demo);
}
