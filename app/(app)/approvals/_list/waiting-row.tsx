import { Check, ChevronRight, ShieldAlert } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Link } from "@/app/_ui/link";
import { TimeLeft } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { SteadyRow } from "./steady-rows";

interface WaitingRowProps {
  row: SteadyRow;
  href: string;
  isOpen: boolean;
  /** Present while calls are being selected. */
  selection?: { isSelected: boolean; toggle: () => void };
}

export function RunHeading({ agent, size, onSelect }: { agent: string; size: number; onSelect?: () => void }) {
  return (
    <li className="bar-text flex h-11 items-center justify-between pl-4 font-medium text-sm text-soft">
      <h2 className="truncate">
        {size} calls in one run of {agent}
      </h2>
      {onSelect && (
        <Button variant="quiet" size="small" className="-outline-offset-2 shrink-0" onClick={onSelect}>
          Select run
        </Button>
      )}
    </li>
  );
}

const LAYOUT = "flex items-center gap-3 px-4 py-3 hover:bg-fill/40 active:bg-fill";

/** Every line keeps its height whatever happens to the call, so that the rows below stay put. */
export function WaitingRow({ row, href, isOpen, selection }: WaitingRowProps) {
  const text = (
    <span className="min-w-0 flex-1">
      <span className={`line-clamp-2 font-medium leading-snug ${row.isClosed ? "text-soft line-through" : ""}`}>
        <Visible text={row.title} />
      </span>
      <span className="mt-0.5 flex flex-wrap gap-x-1 text-sm text-soft">
        <span className="max-w-fit flex-1 basis-[5rem] truncate">{row.agent}</span> ·{" "}
        <span className="max-w-fit flex-1 basis-[5rem] truncate">
          <Visible text={row.kind} />
        </span>
      </span>
      <span className="flex items-center gap-3 whitespace-nowrap text-sm text-soft">
        <span className="truncate">{row.isClosed ? "No longer waiting" : <TimeLeft at={row.expires_at} />}</span>
        {row.isUntrusted && (
          <span className="flex items-center gap-1 font-semibold text-warn">
            <ShieldAlert size={14} />
            Untrusted
          </span>
        )}
      </span>
    </span>
  );
  return (
    <li>
      {selection ? (
        <label className={`${LAYOUT} cursor-pointer has-checked:bg-link-tint`}>
          {text}
          <span className="relative flex">
            <input
              type="checkbox"
              checked={selection.isSelected}
              disabled={row.isClosed}
              onChange={selection.toggle}
              className="peer size-6 appearance-none rounded-full border-2 border-edge checked:border-link checked:bg-link disabled:invisible"
            />
            <Check
              size={16}
              strokeWidth={3}
              className="pointer-events-none invisible absolute top-1 left-1 text-inverse peer-checked:visible"
            />
          </span>
        </label>
      ) : (
        <Link
          href={href}
          data-call={row.id}
          aria-current={isOpen || undefined}
          className={`${LAYOUT} -outline-offset-2 aria-[current]:bg-link-tint`}
        >
          {text}
          <ChevronRight size={18} className="ml-1.5 text-edge" />
        </Link>
      )}
    </li>
  );
}
