import { type Actor, type AgentActor, STRANGER } from "@/lib/contracts/actor";
import { type Brake, DEFAULT_BRAKE } from "@/lib/contracts/agents";
import { sha256 } from "@/lib/platform/crypto";
import { notFound } from "@/lib/platform/refusal";
import type { Row } from "@/lib/platform/runtime";
import { snapshot } from "@/lib/platform/snapshot";
import type { Tx } from "@/lib/platform/writer";
import { unauthorized } from "../verb";

export const AGENT_KEY_PREFIX = "ask";

export type KnownAgent = Omit<Row.Agent, "tags" | "brake"> & { tags: string[]; brake: Brake };

export class Directory {
  private readonly bySlug: Map<string, KnownAgent>;
  private readonly byKeyHash: Map<string | null, KnownAgent>;

  constructor(readonly all: KnownAgent[]) {
    this.bySlug = new Map(all.map((agent) => [agent.slug, agent]));
    this.byKeyHash = new Map(all.map((agent) => [agent.keyHash, agent]));
  }

  has(slug: string): boolean {
    return this.bySlug.has(slug);
  }

  named(slug: string): KnownAgent {
    const agent = this.bySlug.get(slug);
    if (!agent) throw notFound(`agent "${slug}"`);
    return agent;
  }

  tagged(tag: string): KnownAgent[] {
    return this.all.filter((agent) => agent.tags.includes(tag));
  }

  withKey(keyHash: string): KnownAgent | undefined {
    return this.byKeyHash.get(keyHash);
  }

  /** The agent behind a request that may have waited, during which its key may have been revoked. */
  behind(actor: AgentActor): KnownAgent {
    const agent = this.withKey(actor.keyHash);
    if (!agent) throw unauthorized();
    return agent;
  }
}

export const directory = snapshot("agents", "directory", async (db) => {
  const rows = await db.agent.findMany({ orderBy: { slug: "asc" } });
  return new Directory(
    rows.map((row) => ({ ...row, tags: JSON.parse(row.tags), brake: { ...DEFAULT_BRAKE, ...JSON.parse(row.brake) } })),
  );
});

export const holderOfKey = (key: string): Promise<Actor> =>
  directory.read().then((agents) => {
    const keyHash = sha256(key);
    const agent = agents.withKey(keyHash);
    return agent ? { kind: "agent", name: agent.slug, keyHash } : STRANGER;
  });

/** Returns the agent as it was before. */
export async function updateAgent(
  tx: Tx,
  slug: string,
  { tags, brake, ...columns }: Partial<KnownAgent>,
): Promise<KnownAgent> {
  const before = (await directory.read(tx)).named(slug);
  await tx.db.agent.update({
    where: { slug },
    data: { ...columns, tags: tags && JSON.stringify(tags), brake: brake && JSON.stringify(brake) },
  });
  tx.changed("agents");
  return before;
}
