import { useState } from "react";
import { Field, VERBATIM } from "@/app/_ui/field";
import { Toggle } from "@/app/_ui/toggle";

/** As many as show without scrolling. */
const FEW = 3;

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s._-]/g, "");

interface KeepPausedProps {
  agents: string[];
  kept: string[];
  onChange: (kept: string[]) => void;
}

/** Each agent is a tab stop, so more than a few are folded away, and found by name. */
export function KeepPaused({ agents, kept, onChange }: KeepPausedProps) {
  const [areFew] = useState(agents.length <= FEW);
  const [search, setSearch] = useState("");
  const found = agents.filter((slug) => lettersOf(slug).includes(lettersOf(search)));
  return (
    <details open={areFew}>
      <summary className="py-3 font-medium text-link text-sm">Keep some paused</summary>
      <div className="flex flex-col gap-2">
        <p className="text-sm text-soft">Switch off any agent that should stay paused.</p>
        {!areFew && (
          <Field
            {...VERBATIM}
            type="search"
            label="Find an agent"
            hideLabel
            placeholder="Find an agent"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            // Enter would send the form, and start the very agent that is being looked for.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        )}
        <div className="card max-h-[min(12.5rem,30dvh)] divide-y divide-line overflow-y-auto">
          {found.map((slug) => (
            <Toggle
              key={slug}
              label={slug}
              hint={kept.includes(slug) ? "Stays paused" : undefined}
              checked={!kept.includes(slug)}
              onChange={({ target }) => onChange(target.checked ? kept.filter((k) => k !== slug) : [...kept, slug])}
            />
          ))}
          {!found.length && (
            <p role="status" className="px-4 py-3 text-sm text-soft">
              None of them has that name.
            </p>
          )}
        </div>
      </div>
    </details>
  );
}
