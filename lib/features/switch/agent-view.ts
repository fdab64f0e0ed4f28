import { toSeconds } from "@/lib/contracts/fields";
import type { AgentState } from "@/lib/contracts/switch";
import type { KnownAgent } from "../agents/directory";
import { lastHeard } from "../agents/presence";
import { type Holds, stateUnder } from "./holds";

export function agentView(agent: KnownAgent, holds: Holds): AgentState {
  const covering = holds.covering(agent);
  const seenAt = lastHeard(agent.slug)?.seenAt;
  return {
    slug: agent.slug,
    tags: agent.tags,
    expected_every_seconds: agent.expectedEverySeconds ?? undefined,
    key_hint: agent.keyHint ?? undefined,
    brake: agent.brake,
    created_at: toSeconds(agent.createdAt),
    seen_at: seenAt && toSeconds(seenAt),
    state: stateUnder(covering[0]),
    hold_ids: covering.map((hold) => hold.id),
  };
}
