import { List, Row, Section } from "@/app/_ui/list";
import { listRuns } from "@/lib/features/runs/read-runs";
import { signedIn } from "@/lib/http/page-session";
import { RunRow } from "./run-row";

const SHOWN = 5;

export async function RecentRuns({ agent }: { agent: string }) {
  const runs = await listRuns(await signedIn(), { agent, limit: SHOWN });
  return (
    <Section title="Runs">
      <List>
        {runs.items.map((run) => (
          <RunRow key={run.id} run={run} />
        ))}
        {runs.has_more && <Row href={`/agents/${agent}/runs`} title="All its runs" />}
        {!runs.items.length && (
          <Row
            title="No runs yet"
            detail="Have it claim long tasks at /v1/runs/claim, so that a pause loses no work."
          />
        )}
      </List>
    </Section>
  );
}
