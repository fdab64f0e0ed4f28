import { agentNames } from "@/app/_switch/roll-call-words";
import type { Situation } from "@/app/_switch/situation";
import { After } from "@/app/_ui/after";
import { Banner } from "@/app/_ui/banner";
import type { RollCall } from "@/lib/contracts/roll-call";
import { LEASE_SECONDS } from "@/lib/contracts/switch";

/** Every instance is silent for a moment after a hold begins. Past the lease, that is a reason to worry. */
export function SilenceAlert({ situation, rollCall }: { situation: Situation; rollCall: RollCall }) {
  const silent = rollCall.instances.filter((instance) => instance.status === "silent");
  const slugs = new Set(silent.map((instance) => instance.agent));
  const holdIds = situation.agents.flatMap((agent) => (slugs.has(agent.slug) ? agent.hold_ids : []));
  const starts = situation.holds.filter((hold) => holdIds.includes(hold.id)).map((hold) => hold.placed_at);
  if (!starts.length) return null;
  return (
    <After at={Math.min(...starts) + LEASE_SECONDS}>
      <Banner role="alert" tone="danger" title={`No word from ${agentNames(silent)}`}>
        Calls through Allstop are refused, but other work may be going on. Check the machine.
      </Banner>
    </After>
  );
}
