import { useState } from "react";
import { Picker } from "@/app/_ui/field";

interface AgentPickerProps {
  counts: Map<string, number>;
  total: number;
  agent?: string;
  onPick: (agent: string) => void;
}

/** The agents whose calls wait, the busiest first. */
export function AgentPicker({ counts, total, agent, onPick }: AgentPickerProps) {
  const countOf = (slug: string) => counts.get(slug) ?? 0;
  const busiestFirst = [...counts.keys()].sort((a, b) => countOf(b) - countOf(a) || a.localeCompare(b));
  // While someone is choosing, no option moves.
  const [held, setHeld] = useState<string[]>([]);
  const slugs = new Set([...held, ...busiestFirst, ...(agent ? [agent] : [])]);
  return (
    <Picker
      label="Agent"
      hideLabel
      value={agent ?? ""}
      options={[
        { value: "", label: `All agents (${total})` },
        ...[...slugs].map((slug) => ({ value: slug, label: `${slug} (${countOf(slug)})` })),
      ]}
      onFocus={() => setHeld([...slugs])}
      onBlur={() => setHeld([])}
      onChange={(event) => onPick(event.target.value)}
    />
  );
}
