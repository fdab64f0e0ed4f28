// Revoking a key also ends its agent's open calls. The backup still has them open.
import { SYSTEM } from "@/lib/contracts/actor";
import type { AskReplaced } from "@/lib/platform/restore-backup";
import { type Row, scanner } from "@/lib/platform/runtime";
import { savedHolds } from "../switch/holds";

export interface RevokedKeys {
  /** Who revoked it, by agent. The agent may have had a new key since. */
  revokers: Map<string, string>;
  /** The ids of calls that are known not to have run since the backup. */
  unreleased: Set<string>;
}

export const NONE_REVOKED: RevokedKeys = { revokers: new Map(), unreleased: new Set() };

/** `later` holds the agents of the database that `ask` reads. Call it while the backup's keys are still in place. */
export async function revokedSince(ask: AskReplaced, later: Map<unknown, Row.Agent>): Promise<RevokedKeys> {
  // Damage to these tables must not bring a key back. Without their rows, its calls end as ones that may have run.
  const rowsOf = <Each>(query: string) => ask<Each>(query).catch((): Each[] => []);
  const { markSeq } = await savedHolds.read();
  const marks = await rowsOf<Row.HoldMark>(
    `SELECT * FROM "HoldMark" WHERE "kind" = 'revocation' AND "seq" > ${markSeq} ORDER BY "seq"`,
  );

  const revokers = new Map<string, string>();
  for (const { slug, keyHash } of await scanner().agent.findMany()) {
    const mark = marks.find(({ agents }) => JSON.parse(agents ?? "[]").includes(slug));
    if (mark || (keyHash && !later.get(slug)?.keyHash)) revokers.set(slug, mark?.placedBy ?? SYSTEM.name);
  }
  if (revokers.size === 0) return NONE_REVOKED;
  // An earlier restore did not know whether the calls that it made void had run.
  const calls = await rowsOf<Row.Call>(`SELECT "id" FROM "Call" WHERE "releasedAt" IS NULL AND "code" <> 'restored'`);
  return { revokers, unreleased: new Set(calls.map(({ id }) => id)) };
}
