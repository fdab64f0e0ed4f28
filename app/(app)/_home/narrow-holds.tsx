import { HoldBanner } from "@/app/_switch/hold-banner";
import type { Situation } from "@/app/_switch/situation";
import { Section } from "@/app/_ui/list";
import { coversAll } from "@/app/_ui/state-looks";
import { counted } from "@/app/_ui/words";

const UNFOLDED = 3;

/** The holds on tags and single agents. */
export function NarrowHolds({ situation }: { situation: Situation }) {
  const banners = situation.holds
    .filter((hold) => !coversAll(hold))
    .map((hold) => <HoldBanner key={`${hold.agent}/${hold.tag}`} hold={hold} situation={situation} />);
  if (!banners.length) return null;
  return (
    <Section title={situation.state === "running" ? "Holds" : "Other holds"}>
      {banners.slice(0, UNFOLDED)}
      {banners.length > UNFOLDED && (
        <details>
          <summary className="px-1 py-3 font-medium text-link">
            {counted(banners.length - UNFOLDED, "more hold")}
          </summary>
          <div className="flex flex-col gap-2">{banners.slice(UNFOLDED)}</div>
        </details>
      )}
    </Section>
  );
}
