"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { useDraftState } from "@/app/_session/draft-context";
import { api } from "@/app/_ui/api";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { Field, Picker, TextArea, VERBATIM } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetButton } from "@/app/_ui/sheet";
import type { Control, ControlType } from "@/lib/contracts/controls";
import { controlPath, typedNumber } from "./control-request";

const TYPES: { value: ControlType; label: string }[] = [
  { value: "boolean", label: "On or off" },
  { value: "enum", label: "One of a list" },
  { value: "number", label: "A number" },
  { value: "string", label: "Text" },
];
const ON_OR_OFF = [
  { value: "false", label: "Off" },
  { value: "true", label: "On" },
];

const linesOf = (text: string) => text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);

const termsOf = ({ type, value = "", description, options }: Record<string, string>) => ({
  type,
  description,
  value: type === "number" ? typedNumber(value) : value,
  options: options === undefined ? undefined : linesOf(options),
});

function TermFields({ control }: { control?: Control }) {
  const [type, setType] = useDraftState<string>("type", control?.type ?? "boolean");
  const [options, setOptions] = useDraftState("options", control?.options?.join("\n") ?? "");
  const value = {
    label: "Value",
    name: "value",
    defaultValue: control?.type === type ? `${control.value}` : undefined,
  };
  const choices = [...new Set(linesOf(options))].map((option) => ({ value: option, label: option }));
  return (
    <>
      <TextArea
        label="What it means"
        name="description"
        hint="Agents read this sentence, so say what they should do."
        rows={2}
        required
        defaultValue={control?.description}
      />
      <Picker label="Type" name="type" options={TYPES} value={type} onChange={(event) => setType(event.target.value)} />
      {type === "enum" && (
        <TextArea
          label="Options, one on each line"
          name="options"
          required
          value={options}
          onChange={(event) => setOptions(event.target.value)}
          {...VERBATIM}
        />
      )}
      {type === "boolean" && <Picker {...value} options={ON_OR_OFF} />}
      {type === "enum" && <Picker {...value} options={choices} />}
      {type === "number" && <Field {...value} inputMode="decimal" autoComplete="off" required />}
      {type === "string" && <TextArea {...value} rows={2} />}
    </>
  );
}

export function AddControlButton({ agents, agent }: { agents: string[]; agent?: string }) {
  const scopes = [
    { value: "", label: "Every agent" },
    ...agents.map((slug) => ({ value: slug, label: `Only ${slug}` })),
  ];
  const add = ({ name = "", agent, ...fields }: Record<string, string>) =>
    api("PUT", controlPath({ name, agent }), { ...termsOf(fields), only_new: true });
  return (
    <SheetButton
      variant="primary"
      size="small"
      label={
        <>
          <Plus size={18} /> Add a control
        </>
      }
      title="Add a control"
      draft={{ name: `new-control.${agent ?? ""}` }}
    >
      {(close) => (
        <Form submit="Add" onSubmit={add} onDone={close}>
          <Field
            label="Name"
            name="name"
            placeholder="refund-limit"
            required
            pattern=".*\w.*"
            autoComplete="off"
            {...VERBATIM}
          />
          <Picker label="For" name="agent" options={scopes} defaultValue={agent} />
          <TermFields />
        </Form>
      )}
    </SheetButton>
  );
}

function EditForm({ control, onDone }: { control: Control; onDone: () => void }) {
  // The form holds the value that it opened with, which must not undo a change made since.
  const [from] = useState(control.value);
  return (
    <Form
      submit="Save"
      onSubmit={(fields) => api("PUT", controlPath(control), { ...termsOf(fields), from })}
      onDone={onDone}
    >
      <TermFields control={control} />
    </Form>
  );
}

export function EditControlButton({ control }: { control: Control }) {
  const { name, key, agent } = control;
  return (
    <SheetButton
      variant="quiet"
      size="small"
      className="-outline-offset-2 shrink-0"
      label="Edit…"
      aria-label={`Edit ${name}…`}
      title={name}
      draft={{ name: `control.${agent ?? ""}/${name}`, saved: control }}
      description={`${agent ? `Only ${agent}` : "Every agent"} reads it as ${key}.`}
    >
      {(close) => (
        <div className="flex flex-col gap-2.5">
          <EditForm control={control} onDone={close} />
          <ConfirmButton
            variant="caution"
            label="Remove…"
            title={`Remove ${name}?`}
            description={
              agent
                ? `${agent} then follows the control of this name for every agent, if there is one.`
                : "Agents that ask for it are told that there is none."
            }
            confirm="Remove"
            request={["DELETE", controlPath(control)]}
          />
        </div>
      )}
    </SheetButton>
  );
}
