"use client";

import { Bot, Ellipsis, History, Inbox, Power } from "lucide-react";
import Link, { useLinkStatus } from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Spinner } from "@/app/_ui/button";

const TABS = [
  { href: "/", label: "Switch", icon: Power },
  { href: "/approvals", label: "Approvals", icon: Inbox },
  { href: "/agents", label: "Agents", icon: Bot },
  { href: "/activity", label: "Activity", icon: History },
  { href: "/more", label: "More", icon: Ellipsis },
];

const UntilOpened = ({ children }: { children: ReactNode }) =>
  useLinkStatus().pending ? <Spinner size={22} /> : children;

export function Tabs({ waiting }: { waiting: number }) {
  const current = `/${usePathname().split("/")[1]}`;
  return (
    <ul className="mx-auto flex h-[55px] max-w-2xl lg:mx-0 lg:h-auto lg:flex-col lg:gap-1">
      {TABS.map(({ href, label, icon: Icon }) => (
        <li key={href} className="flex flex-1">
          <Link
            href={href}
            prefetch={false}
            aria-current={href === current ? "page" : undefined}
            className="group -outline-offset-2 relative flex flex-1 flex-col items-center justify-center whitespace-nowrap rounded-xl font-medium text-[11px] text-soft aria-[current]:font-semibold aria-[current]:text-ink lg:min-h-11 lg:flex-row lg:justify-start lg:text-base lg:aria-[current]:bg-fill"
          >
            <span className="grid h-[30px] w-[52px] place-items-center rounded-full group-aria-[current]:bg-fill">
              <UntilOpened>
                <Icon size={22} />
              </UntilOpened>
            </span>
            {label}
            {href === "/approvals" && waiting > 0 && (
              <span className="absolute top-[2px] left-[calc(50%+6px)] min-w-[18px] rounded-full bg-alarm px-[5px] text-center font-bold text-[11px]/[18px] text-white lg:static lg:mr-3 lg:ml-auto">
                {waiting > 999 ? "999+" : waiting}
                <span className="sr-only"> waiting</span>
              </span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
}
