import { StaleEdit } from "@/app/_session/stale-edit";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { CALL_LOOKS } from "@/app/_ui/call-row";
import { ITEM_LOOKS } from "@/app/_ui/item-looks";
import { withQuery } from "@/app/_ui/query";
import { TONES } from "@/app/_ui/tones";
import { useRequest } from "@/app/_ui/use-request";
import type { Draft } from "../_edit/use-draft";
import type { CardProps } from "./card";
import { DecisionButtons } from "./decision-buttons";

/** The bar at the bottom of a card. Once the call is closed, nothing that can be tapped takes Approve's place. */
export function CardDock({
  call,
  item,
  agentState,
  mayDecide,
  nextId,
  narrowedTo,
  draft,
}: CardProps & { draft: Draft }) {
  const approval = useRequest();
  const { state = "waiting" } = call;
  const closed = state === "waiting" ? undefined : item ? ITEM_LOOKS[item.state] : CALL_LOOKS[state];
  return (
    <div className="dock flex flex-col gap-2.5 border-line border-t shadow-none!">
      <ErrorBanner message={approval.error} />
      <p role="status" className="sr-only">
        {closed?.label}
      </p>
      {closed ? (
        <div className="grid grid-cols-2 gap-3">
          <ButtonLink
            size="large"
            href={withQuery(nextId ? `/approvals/${nextId}` : "/approvals", { agent: narrowedTo })}
          >
            {nextId ? "Next call" : "Close"}
          </ButtonLink>
          <p
            aria-hidden
            className={`flex items-center justify-center gap-1.5 bg-transparent! px-2 font-semibold leading-tight ${TONES[closed.tone]}`}
          >
            <closed.icon size={20} />
            {closed.label}
          </p>
        </div>
      ) : mayDecide ? (
        <>
          {draft.isStale && <StaleEdit what="This call" keep={draft.keep} discard={draft.discard} />}
          <DecisionButtons {...{ call, agentState, draft, approval }} />
        </>
      ) : (
        <p className="py-2 text-center text-sm text-soft">Your role cannot approve or deny calls.</p>
      )}
    </div>
  );
}
