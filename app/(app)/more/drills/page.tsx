import { Timer } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { ErrorBanner } from "@/app/_ui/banner";
import { List, Row, Section } from "@/app/_ui/list";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { scopeName } from "@/app/_ui/state-looks";
import { ClockTime } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { DEFAULT_DRILL_SECONDS, type DrillSummary, WEEKDAYS } from "@/lib/contracts/drills";
import { may } from "@/lib/contracts/roles";
import { listFindings } from "@/lib/features/drills/list-findings";
import { listSchedules } from "@/lib/features/drills/list-schedules";
import { readDrillStanding } from "@/lib/features/drills/read-drill-standing";
import { listDrills } from "@/lib/features/drills/read-drills";
import { listAgents } from "@/lib/features/switch/read-agents";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { DRILL_LOOKS, DRILLS } from "./drill-looks";
import { FindingRow } from "./finding-row";
import { NewScheduleRow } from "./new-schedule-row";
import { RunDrillForm } from "./run-drill-form";
import { ScheduleRow } from "./schedule-row";

export const metadata = { title: "Drills" };

const DRILLS_SHOWN = 20;

const DrillRow = ({ drill }: { drill: DrillSummary }) => (
  <Row
    href={`${DRILLS}/${drill.id}`}
    title={<ClockTime at={drill.started_at} />}
    detail={<Visible text={`Of ${scopeName(drill)} · ${drill.confirmed} of ${drill.tested} confirmed`} />}
    trailing={<Badge {...DRILL_LOOKS[drill.status]} />}
  />
);

export default async function DrillsPage(props: QueryProps) {
  const [me, { cursor }] = await Promise.all([signedIn(), readQuery(props)]);
  const [drills, standing, findings, schedules, { items: agents }] = await Promise.all([
    listDrills(me, { cursor, limit: DRILLS_SHOWN }).catch(orBadQuery),
    readDrillStanding(me, {}),
    listFindings(me, {}),
    listSchedules(me, {}),
    listAgents(me, {}),
  ]);
  const mayDrill = may(me.role, "drill");
  const targets = {
    agents: agents.map((agent) => agent.slug),
    tags: [...new Set(agents.flatMap((agent) => agent.tags))].sort(),
    waitSeconds: DEFAULT_DRILL_SECONDS,
  };

  return (
    <Screen title="Drills" back={BACK_TO_MORE} subtitle="Pause, see who stops, resume, and check that work goes on.">
      {standing.running_id ? (
        <List>
          <Row href={`${DRILLS}/${standing.running_id}`} icon={Timer} tone="info" title="A drill is running" />
        </List>
      ) : (
        mayDrill && <RunDrillForm {...targets} />
      )}
      {findings.items.length > 0 && (
        <Section
          title="Open findings"
          footer={findings.has_more && `These are the newest ${findings.items.length} of ${standing.open_findings}.`}
        >
          <List>
            {findings.items.map((finding) => (
              <FindingRow key={finding.id} finding={finding} mayFix={mayDrill} />
            ))}
          </List>
        </Section>
      )}
      {(mayDrill || schedules.items.length > 0) && (
        <Section title="Schedules">
          <List>
            {schedules.items.map((schedule) => (
              <ScheduleRow key={schedule.id} schedule={schedule} mayRemove={mayDrill} />
            ))}
            {mayDrill && <NewScheduleRow {...targets} weekdays={WEEKDAYS} />}
          </List>
        </Section>
      )}
      <Section title="Reports">
        {"problem" in drills ? (
          <ErrorBanner message={drills.problem} />
        ) : (
          <List>
            {drills.items.map((drill) => (
              <DrillRow key={drill.id} drill={drill} />
            ))}
            {drills.next_cursor && (
              <Row href={withQuery(DRILLS, { cursor: drills.next_cursor })} title="Older drills" />
            )}
            {!drills.items.length && (
              <Row
                title="No drills yet"
                detail={mayDrill ? "Run one while your agents are running." : "Ask an admin to run one."}
              />
            )}
          </List>
        )}
      </Section>
    </Screen>
  );
}
