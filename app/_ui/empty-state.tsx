import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="card flex flex-col items-center gap-1 px-6 py-8 text-center">
      <span className="mb-2 grid size-12 place-items-center rounded-full bg-fill text-soft">
        <Icon size={24} />
      </span>
      <p className="text-balance font-semibold text-lg">{title}</p>
      <p className="max-w-sm text-pretty text-soft">{children}</p>
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
