import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tones";

/** How a state is shown: in words and by shape, as well as by colour. */
export interface Look {
  label: string;
  tone: Tone;
  icon: LucideIcon;
}

export function Badge({ label, tone = "plain", icon: Icon }: { label: ReactNode; tone?: Tone; icon?: LucideIcon }) {
  return (
    <span
      className={`inline-flex max-w-full items-center gap-[0.3em] rounded-xl px-2 py-0.5 align-middle font-semibold text-[0.8125rem]/[1.25rem] ${TONES[tone]}`}
    >
      {Icon && <Icon size="1em" strokeWidth={2.75} />}
      <span className="min-w-0">{label}</span>
    </span>
  );
}
