import { Download } from "lucide-react";
import { ErrorBanner } from "@/app/_ui/banner";
import { buttonClass } from "@/app/_ui/button-look";
import { Panes } from "@/app/_ui/panes";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery, orNotFound } from "@/app/_ui/refusals";
import { Screen, WrittenTitle } from "@/app/_ui/screen";
import { listEffects } from "@/lib/features/incidents/list-effects";
import { readIncident } from "@/lib/features/incidents/read-incident";
import { signedIn } from "@/lib/http/page-session";
import { incidentTitle } from "../incident-title";
import { Checklist } from "./checklist";
import { Instances, Story } from "./course";
import { Ran, Refused } from "./tallies";

export const metadata = { title: "Incident" };

export default async function IncidentPage(props: QueryProps & { params: Promise<{ id: string }> }) {
  const [me, { id }, query] = await Promise.all([signedIn(), props.params, readQuery(props)]);
  const { window_seconds, reversibility } = query;
  const [incident, effects] = await Promise.all([
    readIncident(me, { id, window_seconds }).catch(orNotFound),
    listEffects(me, { ...query, id, limit: 25 }).catch(orBadQuery),
  ]);
  const linkTo = (changes: Record<string, string | number | undefined>) =>
    withQuery(`/more/incidents/${incident.id}`, { window_seconds, reversibility, ...changes });

  return (
    <Screen
      title={<WrittenTitle text={incidentTitle(incident)} />}
      back={{ href: "/more/incidents", label: "Incidents" }}
      action={
        <a
          download
          href={withQuery(`/v1/incidents/${incident.id}/export`, { window_seconds })}
          className={buttonClass({ size: "small" })}
        >
          <Download size={16} /> Export
        </a>
      }
    >
      <Panes
        first={
          <>
            <Story incident={incident} />
            <Instances incident={incident} />
            <Ran incident={incident} linkTo={linkTo} />
          </>
        }
        second={
          <>
            {"problem" in effects ? (
              <ErrorBanner message={effects.problem} />
            ) : (
              <Checklist {...{ incident, effects, linkTo, reversibility }} role={me.role} />
            )}
            <Refused incident={incident} />
          </>
        }
      />
    </Screen>
  );
}
