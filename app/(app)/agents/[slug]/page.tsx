import { Inbox, ListChecks } from "lucide-react";
import { notFound } from "next/navigation";
import { CallChart } from "@/app/_chart/call-chart";
import { HoldBanner } from "@/app/_switch/hold-banner";
import { InstanceList } from "@/app/_switch/instance-list";
import { tally } from "@/app/_switch/roll-call-words";
import { ScopeControls } from "@/app/_switch/scope-controls";
import { readSituation } from "@/app/_switch/situation";
import { Badge } from "@/app/_ui/badge";
import { CallRow } from "@/app/_ui/call-row";
import { List, Row, Section } from "@/app/_ui/list";
import { Panes } from "@/app/_ui/panes";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { Screen, WrittenTitle } from "@/app/_ui/screen";
import { counted } from "@/app/_ui/words";
import { may } from "@/lib/contracts/roles";
import { listCalls } from "@/lib/features/calls/list-calls";
import { readRollCall } from "@/lib/features/roll-call/read-roll-call";
import { signedIn } from "@/lib/http/page-session";
import { runtime } from "@/lib/platform/runtime";
import { AgentSummary, agentLook } from "../agent-summary";
import { AgentSettings } from "./agent-settings";
import { Connect } from "./connect";
import { RecentRuns } from "./runs/recent-runs";
import { Steering } from "./steering";

type Props = QueryProps & { params: Promise<{ slug: string }> };

const INSTANCES_SHOWN = 10;
const CALLS_SHOWN = 5;

export const generateMetadata = async ({ params }: Props) => ({ title: (await params).slug });

export default async function AgentPage(props: Props) {
  const slug = (await props.params).slug.toLowerCase();
  const me = await signedIn();
  const situation = await readSituation(me);
  const agent = situation.agents.find((candidate) => candidate.slug === slug) ?? notFound();
  const [rollCall, calls, query] = await Promise.all([
    readRollCall(me, { agent: slug }),
    listCalls(me, { agent: slug, limit: CALLS_SHOWN }),
    readQuery(props),
  ]);
  const waiting = new Map(Object.entries(situation.waiting.by_agent)).get(slug) ?? 0;
  const holds = situation.holds.filter((hold) => agent.hold_ids.includes(hold.id));

  return (
    <Screen
      title={<WrittenTitle text={slug} />}
      back={{ href: "/agents", label: "Agents" }}
      action={<Badge {...agentLook(agent)} />}
      subtitle={<AgentSummary agent={agent} />}
    >
      {holds.map((hold) => (
        <HoldBanner key={`${hold.agent}/${hold.tag}`} hold={hold} situation={situation} />
      ))}
      <Connect agent={agent} url={runtime().config.url} />
      <Panes
        first={
          <>
            <Section
              title="Instances"
              aside={
                holds.length > 0 && (
                  <p role="status" className="font-medium text-soft">
                    {tally(rollCall)}
                  </p>
                )
              }
            >
              {rollCall.instances.length ? (
                <InstanceList
                  instances={rollCall.instances}
                  role={me.role}
                  hidesAgent
                  limit={query.instances === "all" ? Infinity : INSTANCES_SHOWN}
                  restHref={`/agents/${slug}?instances=all`}
                />
              ) : (
                <List>
                  <Row
                    title="No instance is running"
                    detail="Each copy of the agent shows here once it reads the flag."
                  />
                </List>
              )}
            </Section>
            {agent.seen_at && <CallChart agent={slug} />}
            <List>
              {waiting > 0 && (
                <Row
                  href={`/approvals?agent=${slug}`}
                  icon={Inbox}
                  tone="info"
                  title={`${counted(waiting, "call")} waiting`}
                />
              )}
              <Row
                href={`/more/access?agent=${slug}`}
                icon={ListChecks}
                title="Access"
                detail="Its tools, and the rules for each"
              />
            </List>
            <RecentRuns agent={slug} />
          </>
        }
        second={
          <>
            <Section title="Recent calls">
              <List>
                {calls.items.map((call) => (
                  <CallRow key={call.id} call={call} hidesAgent />
                ))}
                {calls.has_more && <Row href={`/approvals/history?agent=${slug}`} title="Its history" />}
                {!calls.items.length && (
                  <Row title="No calls yet" detail="Have it post to /v1/actions before it does anything risky." />
                )}
              </List>
            </Section>
            <Steering agent={agent} url={runtime().config.url} />
            {may(me.role, "manage_agents") && <AgentSettings agent={agent} />}
          </>
        }
      />
      {situation.mayPause && (
        <div className="dock flex flex-wrap gap-2.5">
          <ScopeControls size="large" className="flex-1" scope={{ agent: slug }} situation={situation} />
        </div>
      )}
    </Screen>
  );
}
