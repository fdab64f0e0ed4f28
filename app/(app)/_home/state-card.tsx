import { CircleHelp, type LucideIcon, Timer } from "lucide-react";
import { HoldDetails } from "@/app/_switch/hold-banner";
import type { Situation } from "@/app/_switch/situation";
import { coversAll, STATE_LOOKS } from "@/app/_ui/state-looks";
import { TONES } from "@/app/_ui/tones";
import { counted } from "@/app/_ui/words";

/** Not "Paused": someone who came to pause must not think that it has been done. */
const DRILL_LOOK = { label: "Drill", tone: "info", icon: Timer } as const;

function Word({ label, icon: Icon }: { label: string; icon: LucideIcon }) {
  return (
    <span className="flex items-center gap-3 font-bold text-[min(3rem,12vw)] leading-tight tracking-tight">
      <Icon size={36} strokeWidth={2.5} />
      {label}
    </span>
  );
}

function summary({ agents }: Situation): string {
  const held = agents.filter((agent) => agent.state !== "running").length;
  if (held) return `${held} of ${counted(agents.length, "agent")} ${held === 1 ? "is" : "are"} on hold.`;
  return agents.length ? `${counted(agents.length, "agent")} may work.` : "No agents yet.";
}

export function StateCard({ situation }: { situation: Situation }) {
  const hold = situation.holds.find(coversAll);
  const look = hold?.drill_id ? DRILL_LOOK : STATE_LOOKS[situation.state];
  return (
    <div className={`rounded-3xl unknown:bg-fill px-5 pt-4 pb-5 unknown:text-ink ${TONES[look.tone]}`}>
      <div className="unknown:hidden">
        <h1>
          <Word {...look} />
        </h1>
        <div className="mt-1 text-ink">
          {hold ? <HoldDetails hold={hold} situation={situation} /> : summary(situation)}
        </div>
      </div>
      <div className="unknown:block hidden">
        <h1>
          <Word label="Unknown" icon={CircleHelp} />
        </h1>
        <p className="mt-1">When last heard: {situation.state}. All below may be out of date. Check your connection.</p>
      </div>
    </div>
  );
}
