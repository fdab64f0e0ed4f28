import { EyeOff } from "lucide-react";
import { Banner } from "@/app/_ui/banner";
import { orNotFound } from "@/app/_ui/refusals";
import { RequestButton } from "@/app/_ui/request-button";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { may } from "@/lib/contracts/roles";
import { readHandoff } from "@/lib/features/handoffs/read-handoffs";
import { signedIn } from "@/lib/http/page-session";
import { Progress, reasonWords } from "../progress";
import { Transcript } from "./transcript";

export const metadata = { title: "Hand-off" };

export default async function HandoffPage({ params }: { params: Promise<{ id: string }> }) {
  const me = await signedIn();
  const handoff = await readHandoff(me, await params).catch(orNotFound);
  const { id, agent, session_id, status, picked_up, transcript } = handoff;
  const isMine = picked_up?.by === me.email;

  return (
    <Screen
      title={reasonWords(handoff)}
      back={{ href: "/approvals/handoffs", label: "Hand-offs" }}
      subtitle={
        <>
          {agent} · <Visible text={session_id} />
          <div role="status">
            <Progress handoff={handoff} />
          </div>
        </>
      }
    >
      {transcript ? (
        <Transcript turns={transcript} agent={agent} />
      ) : (
        <Banner tone="plain" icon={EyeOff} title="Viewers do not see conversations" />
      )}
      {may(me.role, "respond") && status !== "closed" && (
        // Both buttons keep their places, so that a double tap on Pick up cannot close it.
        <div className="dock flex flex-wrap gap-3 *:[button]:flex-1">
          <RequestButton size="large" request={["POST", `/v1/handoffs/${id}/close`]}>
            Mark closed
          </RequestButton>
          <RequestButton
            size="large"
            variant="primary"
            disabled={isMine}
            request={["POST", `/v1/handoffs/${id}/pick-up`, { take_over: Boolean(picked_up) }]}
          >
            {isMine ? "You have it" : picked_up ? "Take over" : "Pick up"}
          </RequestButton>
        </div>
      )}
    </Screen>
  );
}
