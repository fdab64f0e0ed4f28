import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";
import { Visible } from "./visible";

interface ScreenProps {
  title: ReactNode;
  subtitle?: ReactNode;
  back?: { href: string; label: string };
  /** Stands opposite the title. */
  action?: ReactNode;
  children: ReactNode;
}

/** The column that a screen fills. A last child with the class `dock` stays just above the tab bar. */
export const Column = ({ children }: { children: ReactNode }) => (
  <div className="gutter mx-auto flex w-full max-w-2xl flex-1 flex-col gap-6 pt-4 pb-6 lg:pt-8 lg:has-data-wide:max-w-[65rem]">
    {children}
  </div>
);

/** A title that an agent wrote. A long one is set smaller, so that it is whole and still leaves room for the rest. */
export const WrittenTitle = ({ text }: { text: string }) => (
  <span className={text.length > 48 ? "block text-[min(1.125rem,max(18px,9vw))] leading-snug sm:text-xl" : undefined}>
    <Visible text={text} />
  </span>
);

export function Screen({ title, subtitle, back, action, children }: ScreenProps) {
  return (
    <Column>
      <header className="px-1">
        {back && (
          <Link
            href={back.href}
            className="-mt-2 -ml-2 inline-flex min-h-11 max-w-full items-center rounded-xl pr-3 font-medium text-link"
          >
            <ChevronLeft size={24} />
            <span className="truncate">{back.label}</span>
          </Link>
        )}
        <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-3 gap-y-2">
          <h1 className={`min-w-0 font-bold tracking-tight ${back ? "text-2xl" : "text-3xl"}`}>{title}</h1>
          {action}
        </div>
        {subtitle && <div className={`text-soft ${action ? "mt-2" : "mt-1"}`}>{subtitle}</div>}
      </header>
      {children}
    </Column>
  );
}
