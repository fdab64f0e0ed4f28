import { Bot } from "lucide-react";
import { InstanceCounts } from "@/app/_switch/instance-list";
import { unconfirmed } from "@/app/_switch/roll-call-words";
import { Badge } from "@/app/_ui/badge";
import { EmptyState } from "@/app/_ui/empty-state";
import { Filters } from "@/app/_ui/filters";
import { List, Row } from "@/app/_ui/list";
import { NoMatch } from "@/app/_ui/no-match";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { Screen } from "@/app/_ui/screen";
import { counted } from "@/app/_ui/words";
import { may } from "@/lib/contracts/roles";
import { countWaiting } from "@/lib/features/calls/count-waiting";
import { readRollCall } from "@/lib/features/roll-call/read-roll-call";
import { readSwitch } from "@/lib/features/switch/read-switch";
import { signedIn } from "@/lib/http/page-session";
import { AddAgentButton } from "./add-agent-button";
import { AgentSummary, agentLook } from "./agent-summary";

export const metadata = { title: "Agents" };

const PATH = "/agents";
/** Up to this many are seen at a glance. */
const UNFILTERED = 8;

/** Puts worker-2 before worker-10. */
const BY_NAME = new Intl.Collator("en", { numeric: true });

const SHOWN = [
  { value: "", label: "Any state" },
  { value: "held", label: "On hold" },
  { value: "unconfirmed", label: "Not stopped yet" },
  { value: "waiting", label: "With waiting calls" },
];

export default async function AgentsPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const [{ agents }, rollCall, { by_agent }] = await Promise.all([
    readSwitch(me, {}),
    readRollCall(me, {}),
    countWaiting(me, {}),
  ]);
  const waiting = new Map(Object.entries(by_agent));
  const slugsBy = new Map([
    ["held", agents.filter(({ state }) => state !== "running").map(({ slug }) => slug)],
    ["unconfirmed", unconfirmed(rollCall).map(({ agent }) => agent)],
    ["waiting", [...waiting.keys()]],
  ]);
  const words = query.q?.toLowerCase().split(/\s+/) ?? [];
  const found = agents
    .filter(({ slug }) => !query.show || slugsBy.get(query.show)?.includes(slug))
    .filter(({ slug, tags }) => words.every((word) => [slug, ...tags].some((name) => name.includes(word))))
    .sort((one, other) => BY_NAME.compare(one.slug, other.slug));
  const manages = may(me.role, "manage_agents");
  return (
    <Screen title="Agents" action={manages && <AddAgentButton />}>
      {(agents.length > UNFILTERED || query.q || query.show) && (
        <Filters
          path={PATH}
          query={query}
          placeholder="Search names and tags"
          pickers={[{ name: "show", label: "Show", options: SHOWN }]}
        />
      )}
      <div data-wide>
        {found.length ? (
          <List>
            {found.map((agent) => (
              <Row
                key={agent.slug}
                href={`/agents/${agent.slug}`}
                title={agent.slug}
                detail={
                  <>
                    <AgentSummary agent={agent} />
                    {waiting.has(agent.slug) && <p>{counted(waiting.get(agent.slug) ?? 0, "call")} waiting</p>}
                    {agent.state !== "running" && (
                      <InstanceCounts instances={rollCall.instances.filter((entry) => entry.agent === agent.slug)} />
                    )}
                  </>
                }
                trailing={<Badge {...agentLook(agent)} />}
              />
            ))}
          </List>
        ) : agents.length ? (
          <NoMatch title="No agent matches" path={PATH} />
        ) : (
          <EmptyState icon={Bot} title="No agents yet">
            {manages
              ? "Add one to get its key and a snippet to paste."
              : "Ask an admin to add one, and to send you its key."}
          </EmptyState>
        )}
      </div>
    </Screen>
  );
}
