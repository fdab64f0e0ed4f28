import { spawn } from "node:child_process";
import { once } from "node:events";

/** Starts one of the project's programs, as a user would from its folder. */
export function startNode(args: string[], env: Record<string, string>) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const closed = once(child, "close");
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  return {
    output: () => Buffer.concat(chunks).toString(),
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
