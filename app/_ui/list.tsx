import { ChevronRight, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";
import { TONES, type Tone } from "./tones";

interface SectionProps {
  title: string;
  /** Stands opposite the title: a count or a small control. */
  aside?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, footer, children }: SectionProps) {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3 px-1">
        <h2 className="font-semibold text-lg tracking-tight">{title}</h2>
        {aside}
      </div>
      {children}
      {footer && <p className="px-1 text-sm text-soft">{footer}</p>}
    </section>
  );
}

export const List = ({ children }: { children: ReactNode }) => (
  <ul className="card divide-y divide-line overflow-hidden">{children}</ul>
);

export interface RowProps {
  title: ReactNode;
  detail?: ReactNode;
  icon?: LucideIcon;
  tone?: Tone;
  /** Makes the whole row a link. `trailing` must then hold no control. */
  href?: string;
  /** Makes the whole row a button, likewise. */
  button?: ComponentProps<"button">;
  /** A control before the row and outside its link, such as a checkbox. */
  leading?: ReactNode;
  trailing?: ReactNode;
}

export function Row({ title, detail, icon: Icon, tone = "plain", href, button, leading, trailing }: RowProps) {
  const layout = "flex min-h-14 min-w-0 flex-1 items-center gap-3 px-4 py-2.5";
  const content = (
    <>
      {Icon && (
        // In the middle of a short row, and near the top of a tall one.
        <span className="flex max-h-[4rem] items-center self-stretch">
          <span className={`grid size-[36px] shrink-0 place-items-center rounded-[10px] ${TONES[tone]}`}>
            <Icon size={19} />
          </span>
        </span>
      )}
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-[10rem]">
          <div className="font-medium leading-snug">{title}</div>
          {detail && <div className="mt-0.5 text-sm text-soft">{detail}</div>}
        </div>
        {trailing}
      </div>
      {(href || button) && <ChevronRight size={18} className="-mr-1 text-edge" />}
    </>
  );
  const tappable = `${layout} -outline-offset-2 text-left hover:bg-fill/40 active:bg-fill`;
  return (
    <li className="flex">
      {leading}
      {href ? (
        <Link href={href} className={tappable}>
          {content}
        </Link>
      ) : button ? (
        <button type="button" {...button} className={tappable}>
          {content}
        </button>
      ) : (
        <div className={layout}>{content}</div>
      )}
    </li>
  );
}
