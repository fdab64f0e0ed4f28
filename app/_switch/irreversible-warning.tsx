import { useEffect, useState } from "react";
import { api } from "@/app/_ui/api";
import { Banner } from "@/app/_ui/banner";
import { withQuery } from "@/app/_ui/query";
import type { Scope } from "@/app/_ui/state-looks";
import { TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { counted } from "@/app/_ui/words";
import type { IrreversibleCalls } from "@/lib/contracts/irreversible";

const EVERY_MS = 2000;
const SHOWN = 3;

/** Asked for once the sheet is open, so that Stop never waits for it. A sheet grows upwards, so no button moves. */
export function IrreversibleWarning({ agent, tag }: Scope) {
  const [calls, setCalls] = useState<IrreversibleCalls | "unknown">();

  useEffect(() => {
    let isOpen = true;
    async function look() {
      const path = withQuery("/v1/roll-call/irreversible", { agent, tag });
      setCalls(await api<IrreversibleCalls>("GET", path).catch(() => "unknown" as const));
      setTimeout(() => isOpen && look(), EVERY_MS);
    }
    void look();
    return () => {
      isOpen = false;
    };
  }, [agent, tag]);

  if (calls === "unknown") return <Banner role="status" tone="plain" title="Could not check for calls in progress" />;
  if (!calls?.total) return null;
  return (
    <Banner role="alert" tone="warn" title={`${counted(calls.total, "irreversible call")} may be under way`}>
      <ul className="my-1 flex flex-col gap-1">
        {calls.items.slice(0, SHOWN).map((call) => (
          <li key={call.action_id}>
            <b className="font-semibold">
              <Visible text={call.tool} />
            </b>
            {!call.classified && " (unclassified)"} by {call.agent}
            {call.instance && call.instance !== "default" && <Visible text={` · ${call.instance}`} />},{" "}
            <TimeAgo at={call.released_at} />
          </li>
        ))}
      </ul>
      Stop can leave such a call half done. Pause lets it finish.
    </Banner>
  );
}
