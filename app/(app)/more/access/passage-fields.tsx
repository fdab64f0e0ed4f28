import { Choice, Choices } from "@/app/_ui/choices";
import { Field, Picker } from "@/app/_ui/field";
import { SOURCE_WORDS } from "@/app/_ui/source-words";
import { capitalized, period } from "@/app/_ui/words";
import { type Rule, SOURCES } from "@/lib/contracts/rules";

const PERIODS = [60, 3600, 86_400, 604_800];
const OTHER_SOURCES = SOURCES.filter((source) => source !== "user");

export const passageOf = (fields: Record<string, string>) => ({
  trusts: ["user", ...OTHER_SOURCES.filter((source) => fields[source])],
  limit: fields.calls ? { calls: fields.calls, per_seconds: fields.per_seconds } : undefined,
});

/** The terms on which a rule lets calls through. */
export function PassageFields({ rule, needsLimit }: { rule: Partial<Rule>; needsLimit: boolean }) {
  const seconds = rule.limit?.per_seconds ?? 3600;
  const periods = [...new Set([...PERIODS, seconds])].sort((a, b) => a - b);
  return (
    <>
      <div>
        <div className="pairs gap-2">
          <Field
            label="Most calls"
            name="calls"
            type="number"
            inputMode="numeric"
            min={1}
            max={10_000}
            required={needsLimit}
            placeholder={needsLimit ? undefined : "No limit"}
            defaultValue={rule.limit?.calls}
          />
          <Picker
            label="Per"
            name="per_seconds"
            defaultValue={seconds}
            options={periods.map((each) => ({ value: String(each), label: period(each) }))}
          />
        </div>
        <p className="mt-1.5 text-sm text-soft">
          {needsLimit && "A tool that cannot be undone needs a limit. "}Each agent’s further calls wait for a person.
        </p>
      </div>
      <Choices
        legend="Besides the user, trust values from"
        hint="A call that changes something waits for a person when an argument came from anywhere else."
      >
        {OTHER_SOURCES.map((source) => (
          <Choice
            key={source}
            type="checkbox"
            name={source}
            label={capitalized(SOURCE_WORDS[source])}
            defaultChecked={rule.trusts?.includes(source)}
          />
        ))}
      </Choices>
    </>
  );
}
