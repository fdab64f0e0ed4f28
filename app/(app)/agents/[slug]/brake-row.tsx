import { OctagonPause } from "lucide-react";
import { api } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetRow } from "@/app/_ui/sheet-row";
import { counted } from "@/app/_ui/words";
import type { Agent, Brake } from "@/lib/contracts/agents";

const THRESHOLDS: { name: keyof Brake; label: string; words: (count: number) => string; hint: string }[] = [
  {
    name: "repeats",
    label: "The same call in a row",
    words: (count) => counted(count, "repeat"),
    hint: "Reads do not count, nor does asking again about a held call.",
  },
  {
    name: "held_per_hour",
    label: "Calls sent to the inbox in an hour",
    words: (count) => `${counted(count, "held call")} an hour`,
    hint: "Those that wait for a person.",
  },
  {
    name: "daily_budget",
    label: "Calls in a day",
    words: (count) => `${counted(count, "call")} a day`,
    hint: "The day ends at midnight UTC.",
  },
];

export function BrakeRow({ agent: { slug, brake } }: { agent: Agent }) {
  const inUse = THRESHOLDS.flatMap(({ name, words }) => (brake[name] ? words(brake[name]) : []));
  const save = (fields: Record<string, string>) =>
    api(
      "PATCH",
      `/v1/agents/${slug}/brake`,
      Object.fromEntries(THRESHOLDS.map(({ name }) => [name, fields[name] || null])),
    );
  return (
    <SheetRow
      icon={OctagonPause}
      title="Automatic brake"
      draft={{ name: `brake.${slug}`, saved: brake }}
      detail={inUse.length ? `Pauses it past ${inUse.join(" or ")}` : "Off"}
      description="Allstop pauses this agent, and alerts you, when it goes past one of these. Leave one empty to turn it off."
    >
      {(close) => (
        <Form submit="Save thresholds" onSubmit={save} onDone={close}>
          {THRESHOLDS.map(({ words: _, ...field }) => (
            <Field
              key={field.name}
              {...field}
              type="number"
              inputMode="numeric"
              min={1}
              placeholder="Off"
              defaultValue={brake[field.name] ?? undefined}
            />
          ))}
        </Form>
      )}
    </SheetRow>
  );
}
