import { Banner } from "@/app/_ui/banner";
import { CALL_LOOKS } from "@/app/_ui/call-row";
import { ClockTime } from "@/app/_ui/time";
import type { Action, CallState } from "@/lib/contracts/calls";
import { DecidedBy } from "../decided-by";
import { ExactText } from "./exact";

const MEANINGS: Partial<Record<CallState, string>> = {
  approved: "The agent has not picked it up yet.",
  released: "The agent was told yes and has not reported back. It may or may not have run.",
  expired: "Its time ran out, so the agent was never told yes.",
  withdrawn: "The agent no longer asks for it.",
};

export function Outcome({ call, state }: { call: Action; state: CallState }) {
  const { label, tone, icon } = CALL_LOOKS[state];
  const { decision, released_at, result_detail } = call;
  return (
    <Banner tone={tone} icon={icon} title={label}>
      <div className="flex flex-col gap-1">
        {MEANINGS[state] && <p>{MEANINGS[state]}</p>}
        {decision && (
          <p>
            <DecidedBy decision={decision} />
          </p>
        )}
        {decision?.reason && decision.reason !== call.why && (
          <p>
            Reason: <ExactText text={decision.reason} />
          </p>
        )}
        {released_at && (
          <p>
            Released to the agent, <ClockTime at={released_at} />
          </p>
        )}
        {result_detail && (
          <p>
            The agent reports: <ExactText text={result_detail} />
          </p>
        )}
      </div>
    </Banner>
  );
}
