import { ChevronRight } from "lucide-react";
import { Link } from "@/app/_ui/link";
import { coversAll, holdClauses, holdLook } from "@/app/_ui/state-looks";
import { TONES } from "@/app/_ui/tones";
import type { Hold } from "@/lib/contracts/switch";

/** One line, however long the name: it never scrolls away. */
export function HoldStrip({ holds }: { holds: Hold[] }) {
  const widest = holds.find(coversAll) ?? holds[0];
  if (!widest) return null;
  const { tone, icon: Icon } = holdLook(widest);
  const [subject, state] = holdClauses(widest);
  return (
    <Link
      href="/"
      data-hold-strip
      className={`gutter -outline-offset-2 flex unknown:hidden min-h-11 items-center justify-center gap-2 py-1 font-semibold text-sm ${TONES[tone]}`}
    >
      <Icon size={16} />
      <span className="flex min-w-0 whitespace-pre">
        <span className="truncate">{subject}</span>
        <span>{` ${state}`}</span>
      </span>
      {holds.length > 1 && (
        <span className="shrink-0 font-normal">
          +{holds.length - 1}
          <span className="sr-only"> more</span>
        </span>
      )}
      <ChevronRight size={16} />
    </Link>
  );
}
