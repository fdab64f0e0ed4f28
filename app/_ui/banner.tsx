import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./tones";
import { Visible } from "./visible";

const ICONS = { plain: Info, info: Info, go: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

interface BannerProps {
  tone?: Tone;
  icon?: LucideIcon;
  title: ReactNode;
  children?: ReactNode;
  action?: ReactNode;
  /** Has a screen reader speak it when it appears. */
  role?: "alert" | "status";
}

export function Banner({ tone = "info", icon: Icon = ICONS[tone], title, children, action, role }: BannerProps) {
  return (
    <div role={role} className={`flex flex-wrap gap-x-3 rounded-2xl px-4 py-3 text-left ${TONES[tone]}`}>
      <Icon size={20} className="h-lh" />
      <div className="min-w-0 flex-1 basis-[7em]">
        <p className="font-semibold">{title}</p>
        {children && <div className="mt-0.5 text-ink text-sm">{children}</div>}
        {action && <div className="mt-3 mb-1 flex flex-wrap gap-2">{action}</div>}
      </div>
    </div>
  );
}

/** Why a request failed. Shows nothing without a message. */
export const ErrorBanner = ({ message }: { message?: string }) =>
  message ? <Banner role="alert" tone="danger" title={<Visible text={message} />} /> : null;
