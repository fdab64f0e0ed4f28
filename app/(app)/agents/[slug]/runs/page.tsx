import { Footprints } from "lucide-react";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { EmptyState } from "@/app/_ui/empty-state";
import { Filters } from "@/app/_ui/filters";
import { List } from "@/app/_ui/list";
import { NoMatch } from "@/app/_ui/no-match";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery, orNotFound } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { RUN_STATUSES } from "@/lib/contracts/runs";
import { listRuns } from "@/lib/features/runs/read-runs";
import { readAgent } from "@/lib/features/switch/read-agents";
import { signedIn } from "@/lib/http/page-session";
import { RUN_LOOKS, RunRow } from "./run-row";

export const metadata = { title: "Runs" };

const STATUSES = [
  { value: "", label: "Any status" },
  ...RUN_STATUSES.map((value) => ({ value, label: RUN_LOOKS[value].label })),
];

export default async function RunsPage(props: QueryProps & { params: Promise<{ slug: string }> }) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const { slug } = await readAgent(me, await props.params).catch(orNotFound);
  const page = await listRuns(me, { ...query, agent: slug }).catch(orBadQuery);
  const path = `/agents/${slug}/runs`;
  return (
    <Screen title="Runs" back={{ href: `/agents/${slug}`, label: slug }}>
      <Filters path={path} query={query} pickers={[{ name: "status", label: "Status", options: STATUSES }]} />
      {"problem" in page ? (
        <ErrorBanner message={page.problem} />
      ) : page.items.length ? (
        <>
          <List>
            {page.items.map((run) => (
              <RunRow key={run.id} run={run} />
            ))}
          </List>
          {page.next_cursor && (
            <ButtonLink href={withQuery(path, { ...query, cursor: page.next_cursor })}>Older runs</ButtonLink>
          )}
        </>
      ) : query.status ? (
        <NoMatch title="No run matches" path={path} />
      ) : (
        <EmptyState icon={Footprints} title="No runs yet">
          Have the agent claim each task, and save a checkpoint after each step.
        </EmptyState>
      )}
    </Screen>
  );
}
