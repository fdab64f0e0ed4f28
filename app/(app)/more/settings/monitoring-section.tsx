"use client";

import { ChartLine, HeartPulse } from "lucide-react";
import { useState } from "react";
import type { z } from "zod";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CopyField } from "@/app/_ui/copy-field";
import { Field, VERBATIM } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { List, Section } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import { ClockTime } from "@/app/_ui/time";
import { period } from "@/app/_ui/words";
import type { Monitoring, metricsToken } from "@/lib/contracts/monitoring";

const HEARTBEAT = "/v1/monitoring/heartbeat";
const TOKEN = "/v1/monitoring/metrics-token";

const TurnOff = ({ path, onDone }: { path: string; onDone: () => void }) => (
  <Form submit="Turn off" variant="caution" onSubmit={() => api("DELETE", path)} onDone={onDone} />
);

function Pulse({ origin, every_seconds, last }: NonNullable<Monitoring["heartbeat"]>) {
  return (
    <>
      <p>
        {origin}, every {period(every_seconds)}
      </p>
      {last && (
        <p className={last.accepted ? "" : "font-medium text-danger"}>
          {last.accepted ? "Accepted" : `Failed with ${last.detail}`}, <ClockTime at={last.at} />
        </p>
      )}
    </>
  );
}

function MetricsToken({ isOn, onDone }: { isOn: boolean; onDone: () => void }) {
  const [made, setMade] = useState<z.output<typeof metricsToken>>();
  if (made) {
    return (
      <>
        <CopyField label="Address" value={made.url} />
        <CopyField label="Token, shown only once" value={made.token} />
        <Button size="large" variant="primary" onClick={onDone}>
          I have saved it
        </Button>
      </>
    );
  }
  return (
    <>
      <Form
        submit={isOn ? "Replace the token" : "Make the token"}
        onSubmit={() => api<typeof made>("POST", TOKEN).then(setMade)}
      />
      {isOn && <TurnOff path={TOKEN} onDone={onDone} />}
    </>
  );
}

export function MonitoringSection({ heartbeat, metrics }: Monitoring) {
  return (
    <Section title="Monitoring" footer="If Allstop is down, it cannot tell you so. Let something else watch it.">
      <List>
        <SheetRow
          icon={HeartPulse}
          tone={heartbeat?.last?.accepted === false ? "danger" : "plain"}
          title="Heartbeat"
          detail={heartbeat ? <Pulse {...heartbeat} /> : "Off"}
          description="Allstop requests this address for as long as it could save a pause. Have your monitor alert you when the requests stop."
        >
          {(close) => (
            <>
              <Form submit="Save" onSubmit={(fields) => api("PUT", HEARTBEAT, fields)} onDone={close}>
                <Field
                  {...VERBATIM}
                  label="Ping address"
                  name="url"
                  inputMode="url"
                  autoComplete="off"
                  required
                  placeholder="https://monitor.example.com/ping/…"
                  hint="It is stored encrypted and never shown again."
                />
                <Field
                  label="Seconds between pings"
                  name="every_seconds"
                  inputMode="numeric"
                  defaultValue={heartbeat?.every_seconds ?? 60}
                />
              </Form>
              {heartbeat && <TurnOff path={HEARTBEAT} onDone={close} />}
            </>
          )}
        </SheetRow>
        <SheetRow
          icon={ChartLine}
          title="Prometheus metrics"
          detail={
            metrics ? (
              <>
                On, with a token from <ClockTime at={metrics.created_at} />
              </>
            ) : (
              "Off"
            )
          }
          description="Its token reads /metrics and nothing else. A new token ends the last one."
        >
          {(close) => <MetricsToken isOn={!!metrics} onDone={close} />}
        </SheetRow>
      </List>
    </Section>
  );
}
