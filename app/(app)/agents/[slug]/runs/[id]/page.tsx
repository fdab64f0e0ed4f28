import { notFound } from "next/navigation";
import { Badge } from "@/app/_ui/badge";
import { ButtonLink } from "@/app/_ui/button-link";
import { Section } from "@/app/_ui/list";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { orNotFound } from "@/app/_ui/refusals";
import { Screen, WrittenTitle } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { JsonBlock } from "@/app/(app)/approvals/_card/exact";
import type { RunStatus } from "@/lib/contracts/runs";
import { readRun } from "@/lib/features/runs/read-runs";
import { signedIn } from "@/lib/http/page-session";
import { RUN_LOOKS } from "../run-row";
import { Timeline } from "./timeline";

export const metadata = { title: "Run" };

/** The page is rendered again at every change, on the server that also answers the flag. */
const ENTRIES_SHOWN = 100;

const STORIES: Record<RunStatus, (instance: string) => string> = {
  running: (instance) => `${instance} is working on it.`,
  paused: () => "Saved. Once the agent may run, one instance goes on from the last checkpoint.",
  stopped: () => "Saved. It goes on only if an instance claims this task by name.",
  lapsed: (instance) => `${instance} went away. The next instance goes on from the last checkpoint.`,
  done: (instance) => `Finished by ${instance}.`,
  failed: (instance) => `${instance} gave up. It goes on only if an instance claims this task by name.`,
};

export default async function RunPage(props: QueryProps & { params: Promise<{ slug: string; id: string }> }) {
  const [me, { slug, id }, query] = await Promise.all([signedIn(), props.params, readQuery(props)]);
  const run = await readRun(me, { id }).catch(orNotFound);
  if (run.agent !== slug.toLowerCase()) notFound();
  const { timeline } = run;
  const end = Math.min(Math.max(0, Math.floor(Number(query.before))) || Infinity, timeline.length);
  const first = Math.max(0, end - ENTRIES_SHOWN);
  const path = `/agents/${run.agent}/runs/${run.id}`;

  return (
    <Screen
      title={<WrittenTitle text={run.task_id} />}
      back={{ href: `/agents/${run.agent}`, label: run.agent }}
      action={<Badge {...RUN_LOOKS[run.status]} />}
      subtitle={<Visible text={STORIES[run.status](run.instance)} />}
    >
      <Section title="Timeline" footer={run.redacted && "Viewers do not see artifacts or what a run has saved."}>
        {first > 0 && <ButtonLink href={`${path}?before=${first}`}>Earlier entries</ButtonLink>}
        {first === 0 && run.truncated && <p className="px-1 text-sm text-soft">Older entries have been dropped.</p>}
        <Timeline entries={timeline.slice(first, end)} first={first} />
        {end < timeline.length && <ButtonLink href={path}>Latest entries</ButtonLink>}
      </Section>
      {run.payload !== undefined && run.payload !== null && (
        <Section title="Saved at the last checkpoint">
          <JsonBlock value={run.payload} />
        </Section>
      )}
    </Screen>
  );
}
