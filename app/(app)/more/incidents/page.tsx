import { Siren } from "lucide-react";
import { DeclareButton } from "@/app/_switch/declare-button";
import { Badge } from "@/app/_ui/badge";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { EmptyState } from "@/app/_ui/empty-state";
import { List, Row, Section } from "@/app/_ui/list";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { STATE_LOOKS } from "@/app/_ui/state-looks";
import { ClockTime } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { duration } from "@/app/_ui/words";
import type { IncidentSummary } from "@/lib/contracts/incidents";
import { may } from "@/lib/contracts/roles";
import { listIncidents, listPauses } from "@/lib/features/incidents/list-incidents";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { incidentTitle } from "./incident-title";

export const metadata = { title: "Incidents" };

const PATH = "/more/incidents";

function rowOf(hold: IncidentSummary) {
  const { kind, reason, placed_at, resumed_at } = hold;
  const { icon, tone } = STATE_LOOKS[kind === "stop" ? "stopped" : "paused"];
  const detail = (
    <>
      {reason && (
        <p className="line-clamp-2 text-ink">
          “<Visible text={reason} />”
        </p>
      )}
      <ClockTime at={placed_at} /> ·{" "}
      {resumed_at ? `lasted ${duration(resumed_at - placed_at)}` : <Badge label="Still on" tone={tone} />}
    </>
  );
  return { icon, tone, title: <Visible text={incidentTitle(hold)} />, detail };
}

export default async function IncidentsPage(props: QueryProps) {
  const [me, { cursor }] = await Promise.all([signedIn(), readQuery(props)]);
  const [page, pauses] = await Promise.all([
    listIncidents(me, { cursor }).catch(orBadQuery),
    listPauses(me, { limit: 10 }),
  ]);
  return (
    <Screen title="Incidents" back={BACK_TO_MORE}>
      {"problem" in page ? (
        <ErrorBanner message={page.problem} />
      ) : page.items.length > 0 ? (
        <>
          <List>
            {page.items.map((incident) => (
              <Row key={incident.id} href={`${PATH}/${incident.id}`} {...rowOf(incident)} />
            ))}
          </List>
          {page.next_cursor && (
            <ButtonLink href={withQuery(PATH, { cursor: page.next_cursor })}>Older incidents</ButtonLink>
          )}
        </>
      ) : (
        <EmptyState icon={Siren} title="No incidents yet">
          Each stop opens one, with what ran before it and how to undo that. A pause can become one too.
        </EmptyState>
      )}
      {!cursor && pauses.items.length > 0 && may(me.role, "respond") && (
        <Section title="Recent pauses">
          <List>
            {pauses.items.map((pause) => (
              <Row key={pause.id} {...rowOf(pause)} trailing={<DeclareButton holdId={pause.id} />} />
            ))}
          </List>
        </Section>
      )}
    </Screen>
  );
}
