import { Link } from "./link";

interface SegmentsProps<Label extends string> {
  /** For screen readers. */
  name: string;
  /** The address of each view, by its label. */
  links: Record<Label, string>;
  current: NoInfer<Label>;
  /** For segments that stand far down a screen. */
  keepsScroll?: boolean;
}

/** Chooses between a few views of one screen. */
export function Segments<Label extends string>({ name, links, current, keepsScroll }: SegmentsProps<Label>) {
  return (
    <nav aria-label={name} className="-mt-2 flex flex-wrap rounded-[14px] bg-fill">
      {Object.entries<string>(links).map(([label, href]) => (
        <Link
          key={label}
          href={href}
          scroll={!keepsScroll}
          aria-current={label === current ? "page" : undefined}
          className="grid min-h-11 min-w-max flex-1 place-items-center rounded-[14px] border-3 border-fill px-1 font-semibold text-sm text-soft aria-[current]:bg-card aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
