"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { api } from "@/app/_ui/api";
import { Banner } from "@/app/_ui/banner";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { Field, TextArea, VERBATIM } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import type { RowProps } from "@/app/_ui/list";
import { SheetButton } from "@/app/_ui/sheet";
import { SheetRow } from "@/app/_ui/sheet-row";
import { Toggle } from "@/app/_ui/toggle";
import type { Destination } from "@/lib/contracts/outbox";
import { headersIn } from "./header-lines";

const TYPED = { ...VERBATIM, autoComplete: "off" } as const;

function DestinationForm({ saved: latest, onDone }: { saved?: Destination; onDone: () => void }) {
  const [saved] = useState(latest);
  const [url, setUrl] = useState(saved?.url ?? "");
  const [wantsToKeep, setWantsToKeep] = useState(true);
  const hasMoved = saved !== undefined && url.trim() !== saved.url;
  const canKeep = !hasMoved && Boolean(saved?.header_names.length);
  const keeps = canKeep && wantsToKeep;

  function save({ name, headers: lines = "", delay_seconds }: Record<string, string>) {
    const fields = { headers: keeps ? undefined : headersIn(lines), delay_seconds: delay_seconds || 0 };
    return saved
      ? api("PATCH", `/v1/destinations/${saved.name}`, { ...fields, url })
      : api("POST", "/v1/destinations", { ...fields, name, url });
  }

  return (
    <Form submit={saved ? "Save" : "Add"} onSubmit={save} onDone={onDone}>
      {!saved && <Field {...TYPED} label="Name" name="name" placeholder="crm" required maxLength={64} />}
      <Field
        {...TYPED}
        label="Address"
        name="url"
        inputMode="url"
        placeholder="https://api.example.com/v2"
        required
        value={url}
        onChange={(event) => setUrl(event.target.value)}
      />
      {hasMoved && (
        <Banner tone="warn" title="A new address starts afresh">
          The saved headers are forgotten, and every item that has not gone yet is discarded.
        </Banner>
      )}
      {canKeep && (
        <div className="card">
          <Toggle
            label="Keep the saved headers"
            hint={saved?.header_names.join(", ")}
            checked={wantsToKeep}
            onChange={(event) => setWantsToKeep(event.target.checked)}
          />
        </div>
      )}
      {!keeps && (
        <TextArea
          {...TYPED}
          label="Headers"
          name="headers"
          data-secret
          rows={2}
          placeholder="Authorization: Bearer …"
          hint="One on each line. Their values are encrypted, and never shown again."
        />
      )}
      <Field
        label="Delay in seconds"
        name="delay_seconds"
        inputMode="numeric"
        autoComplete="off"
        defaultValue={saved?.delay_seconds ?? 30}
        hint="How long a person has to cancel an item before it goes."
      />
    </Form>
  );
}

export function AddDestinationButton() {
  const label = (
    <>
      <Plus size={18} /> Add a destination
    </>
  );
  return (
    <SheetButton
      size="small"
      variant="primary"
      label={label}
      title="Add a destination"
      draft={{ name: "new-destination" }}
    >
      {(close) => <DestinationForm onDone={close} />}
    </SheetButton>
  );
}

export function DestinationRow({ saved, ...row }: Pick<RowProps, "title" | "detail"> & { saved: Destination }) {
  return (
    <SheetRow
      {...row}
      draft={{ name: `destination.${saved.name}`, saved: [saved.url, saved.delay_seconds] }}
      description={`Rules know it as the tool ${saved.tool}.`}
    >
      {(close) => (
        <>
          <DestinationForm saved={saved} onDone={close} />
          <ConfirmButton
            variant="caution"
            label="Remove this destination"
            title={`Remove ${saved.name}?`}
            description="Its headers are forgotten, and every item that has not gone yet is discarded."
            confirm="Remove"
            request={["DELETE", `/v1/destinations/${saved.name}`]}
          />
        </>
      )}
    </SheetRow>
  );
}
