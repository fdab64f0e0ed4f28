import type { ReactNode } from "react";
import { AlertsOffLink } from "@/app/_pwa/alerts-off-link";
import { Screen } from "@/app/_ui/screen";
import { may } from "@/lib/contracts/roles";
import { countWaiting } from "@/lib/features/calls/count-waiting";
import { listCalls } from "@/lib/features/calls/list-calls";
import { signedIn } from "@/lib/http/page-session";
import { Inbox } from "../_list/inbox";
import { summariesOf } from "../_list/summary";
import { InboxTabs } from "../inbox-tabs";

/** The list beside the open card. A narrow screen shows one of the two. */
export default async function WaitingLayout({ children }: { children: ReactNode }) {
  const me = await signedIn();
  const [first, waiting] = await Promise.all([listCalls(me, { status: "pending" }), countWaiting(me, {})]);
  const mayDecide = may(me.role, "decide");
  return (
    <div className="group/panes flex flex-1">
      <div className="flex min-w-0 flex-1 flex-col border-line max-lg:group-has-data-list-only/panes:flex max-lg:hidden lg:sticky lg:top-(--strips) lg:h-[calc(100dvh-var(--strips))] lg:w-[22rem] lg:flex-none lg:overflow-y-auto lg:border-r">
        <Screen title="Approvals" action={mayDecide && <AlertsOffLink />}>
          <InboxTabs current="Waiting" />
          <Inbox first={summariesOf(first)} waiting={waiting} mayDecide={mayDecide} />
        </Screen>
      </div>
      <div data-card-pane className="flex min-w-0 flex-1 flex-col max-lg:has-data-list-only:hidden">
        {children}
      </div>
    </div>
  );
}
