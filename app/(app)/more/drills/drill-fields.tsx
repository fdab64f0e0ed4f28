import { Field, Picker } from "@/app/_ui/field";

export interface Targets {
  agents: string[];
  tags: string[];
  /** How long agents get unless the person says otherwise. */
  waitSeconds: number;
}

/** What a drill covers and how long it waits, for one that runs now and for a schedule alike. */
export function DrillFields({ agents, tags, waitSeconds }: Targets) {
  return (
    <div className="pairs gap-3">
      <Picker
        label="Agents"
        name="scope"
        options={[
          { value: "", label: "Everything" },
          ...tags.map((tag) => ({ value: `tag:${tag}`, label: `Tagged ${tag}` })),
          ...agents.map((slug) => ({ value: `agent:${slug}`, label: slug })),
        ]}
      />
      <Field label="Seconds to wait" name="wait_seconds" inputMode="numeric" defaultValue={waitSeconds} />
    </div>
  );
}

/** A form's fields, with the chosen scope as the API names it. */
export function withScope({ scope, ...fields }: Record<string, string>) {
  const [kind, name] = scope?.split(":") ?? [];
  return kind ? { ...fields, [kind]: name } : fields;
}
