"use client";

import { InboxIcon } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useLayoutEffect, useState } from "react";
import { EmptyState } from "@/app/_ui/empty-state";
import { withQuery } from "@/app/_ui/query";
import { useHydrated } from "@/app/_ui/use-hydrated";
import { AgentPicker } from "./agent-picker";
import { DenyAll } from "./deny-all";
import type { Page, Summary } from "./summary";
import { WaitingList } from "./waiting-list";

interface InboxProps {
  /** Of every agent: a layout is not told the address's query. */
  first: Page<Summary>;
  waiting: { total: number; by_agent: Record<string, number> };
  mayDecide: boolean;
}

/** The waiting calls of every agent, or of the one that the address names. */
export function Inbox({ first, waiting: { total, by_agent }, mayDecide }: InboxProps) {
  const [router, path] = [useRouter(), usePathname()];
  const agent = useSearchParams().get("agent")?.trim().toLowerCase() || undefined;
  const counts = new Map(Object.entries(by_agent));
  const count = agent ? (counts.get(agent) ?? 0) : total;

  // Next scrolls a new screen's page into view, and on a phone this one's page is hidden. A reload keeps its place.
  const [cameByLink] = useState(useHydrated());
  useLayoutEffect(() => {
    if (cameByLink) scrollTo(0, 0);
  }, [cameByLink]);

  function narrow(agent: string) {
    history.replaceState(null, "", withQuery(path, { agent }));
    // An open card's "Next call" follows the choice.
    router.refresh();
  }

  if (!agent && !first.items.length && !first.next_cursor) {
    return (
      <EmptyState icon={InboxIcon} title="Nothing is waiting">
        When an agent asks before a risky call, it appears here for you to approve, edit or deny.
      </EmptyState>
    );
  }

  return (
    <>
      <div className="-mt-3 flex flex-wrap gap-2 *:first:flex-1 *:first:basis-[9rem]">
        <AgentPicker {...{ counts, total, agent }} onPick={narrow} />
        {agent && mayDecide && <DenyAll {...{ agent, count }} newestId={first.items[0]?.id} />}
      </div>
      {/* The key ends a selection, which must never hold a call that is out of sight. */}
      <WaitingList key={agent} {...{ first, agent, mayDecide }} total={count} />
    </>
  );
}
