import { Badge } from "@/app/_ui/badge";
import { Banner } from "@/app/_ui/banner";
import { List, Row, Section } from "@/app/_ui/list";
import { Panes } from "@/app/_ui/panes";
import { orNotFound } from "@/app/_ui/refusals";
import { RequestButton } from "@/app/_ui/request-button";
import { Screen, WrittenTitle } from "@/app/_ui/screen";
import { scopeName } from "@/app/_ui/state-looks";
import { DateAndTime } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { may } from "@/lib/contracts/roles";
import { readDrill } from "@/lib/features/drills/read-drills";
import { signedIn } from "@/lib/http/page-session";
import { DRILL_LOOKS, DRILLS } from "../drill-looks";
import { FindingRow } from "../finding-row";
import { Steps } from "./steps";
import { StopChart } from "./stop-chart";

export const metadata = { title: "Drill" };

const RUNS_SHOWN = 20;

export default async function DrillPage({ params }: { params: Promise<{ id: string }> }) {
  const me = await signedIn();
  const report = await readDrill(me, await params).catch(orNotFound);
  const { agent, tag, hold_id, findings, note } = report;
  const isPaused = report.status === "running" && report.resumed_at === undefined;
  const runs = report.agents
    .flatMap((each) => each.runs.map((run) => ({ ...run, agent: each.agent })))
    .sort((a, b) => Number(a.resumed) - Number(b.resumed));

  return (
    <Screen
      title={<WrittenTitle text={`Drill of ${scopeName(report)}`} />}
      back={{ href: DRILLS, label: "Drills" }}
      action={<Badge {...DRILL_LOOKS[report.status]} />}
      subtitle={
        <>
          <DateAndTime at={report.started_at} />, by <Visible text={report.started_by} />
        </>
      }
    >
      {note && <Banner tone="plain" title={<Visible text={note} />} />}
      {findings.length > 0 && (
        <Section title="Findings">
          <List>
            {findings.map((finding) => (
              <FindingRow key={finding.id} finding={finding} mayFix={may(me.role, "drill")} />
            ))}
          </List>
        </Section>
      )}
      <Panes first={<Steps report={report} />} second={<StopChart report={report} />} />
      {runs.length > 0 && (
        <Section
          title="Runs that it paused"
          footer={runs.length > RUNS_SHOWN && `And ${runs.length - RUNS_SHOWN} more.`}
        >
          <List>
            {runs.slice(0, RUNS_SHOWN).map((run) => (
              <Row
                key={run.id}
                href={`/agents/${run.agent}/runs/${run.id}`}
                title={<Visible text={run.task_id} />}
                detail={`${run.agent} · ${run.resumed ? "claimed again" : "not claimed again"}`}
              />
            ))}
          </List>
        </Section>
      )}
      {isPaused && may(me.role, "resume") && (
        <div className="flex flex-wrap">
          <RequestButton
            className="flex-1"
            request={["POST", "/v1/switch/resume", { agent, tag, hold_id, reason: "Ended the drill early" }]}
          >
            End the drill and resume
          </RequestButton>
        </div>
      )}
    </Screen>
  );
}
