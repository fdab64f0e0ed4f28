// What the tests of retention share.
import { afterEach } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/contracts/settings";
import { prune } from "@/lib/features/upkeep/prune";
import { unique } from "./client";

export const DAYS = 86_400;

export function pruningOf(app) {
  const { retention_days, retention_megabytes } = DEFAULT_SETTINGS;
  const keep = (limits) => app.owner.patch("/v1/settings", limits);
  afterEach(() => keep({ retention_days, retention_megabytes }));

  return {
    keep,
    /** Moves the clock on, and waits for a whole round. */
    async pruneAfter(seconds) {
      app.skip(seconds);
      await prune();
    },
    isKept: async (id) => (await app.owner.status("GET", `/v1/actions/${id}`)) === 200,
    /** An agent whose calls of "look" run unasked. */
    async looker(fields?) {
      const agent = await app.agent(fields);
      await agent.rule("look", "allow", { reversibility: "read" });
      const look = async (size = 0, more = {}) =>
        (await agent.guard("look", { at: unique("page"), text: "x".repeat(size) }, more)).action_id;
      return { ...agent, look };
    },
  };
}
