import { snapshot } from "@/lib/platform/snapshot";
import type { Tx } from "@/lib/platform/writer";

/** An agent that invents a name for each call must not fill the Access screen. */
const MOST_PER_AGENT = 300;

export const toolsByAgent = snapshot("tools", "tools", async (db) => {
  const byAgent = new Map<string, Set<string>>();
  for (const { agent, tool } of await db.seenTool.findMany()) {
    byAgent.set(agent, (byAgent.get(agent) ?? new Set<string>()).add(tool));
  }
  return byAgent;
});

export async function noteTools(tx: Tx, calls: { agent: string; tool: string }[]): Promise<void> {
  const known = await toolsByAgent.read(tx);
  const isNew = ({ agent, tool }: { agent: string; tool: string }) =>
    !known.get(agent)?.has(tool) && (known.get(agent)?.size ?? 0) < MOST_PER_AGENT;
  const fresh = new Map(
    calls.filter(isNew).map(({ agent, tool }) => [`${agent}/${tool}`, { agent, tool, seenAt: tx.now }]),
  );
  if (fresh.size === 0) return;
  await tx.db.seenTool.createMany({ data: [...fresh.values()] });
  tx.changed("tools");
}
