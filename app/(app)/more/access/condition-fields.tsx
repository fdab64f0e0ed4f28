import { Plus, X } from "lucide-react";
import { Button } from "@/app/_ui/button";
import { Field, Picker, TextArea, VERBATIM } from "@/app/_ui/field";
import { type Condition, OPS, type Op, takesList } from "@/lib/contracts/rules";
import { readValue, takesNumber, valueText } from "./condition-text";

interface ConditionDraft {
  key: number;
  about: "argument" | "control";
  name: string;
  op: Op;
  text: string;
  /** Kept to the letter until its value or comparison is edited. */
  saved?: Condition;
}

export const draftsOf = (conditions: Condition[]) =>
  conditions.map(
    (saved, key): ConditionDraft => ({
      key,
      about: saved.control ? "control" : "argument",
      name: saved.control ?? saved.argument ?? "",
      op: saved.op,
      text: valueText(saved.value),
      saved,
    }),
  );

export const conditionOf = ({ about, name, op, text, saved }: ConditionDraft): Condition => ({
  [about]: name,
  op,
  value: saved?.op === op && valueText(saved.value) === text ? saved.value : readValue(text, op),
});

const ABOUT = [
  { value: "argument", label: "Argument" },
  { value: "control", label: "Control" },
];
const COMPARISONS = Object.entries(OPS).map(([value, label]) => ({ value, label }));

function hintFor(op: Op): string {
  if (op === "is_command")
    return "One on each line, such as git status. More arguments may follow. A chain, a pipe or a redirect is held.";
  if (takesNumber(op)) return "A number, or a control such as control:refund-limit.";
  return `${takesList(op) ? "One on each line: t" : "T"}ext, a number, true, false or control:name. Quotes make "5" text.`;
}

/** Too long to be read in half of a phone's width. Judged as saved, so that no field moves while it is typed in. */
const isLong = (saved?: Condition) =>
  saved &&
  [saved.control ?? saved.argument ?? "", ...valueText(saved.value).split("\n")].some((text) => text.length > 12);

interface ConditionFieldsProps {
  drafts: ConditionDraft[];
  onChange: (drafts: ConditionDraft[]) => void;
}

export function ConditionFields({ drafts, onChange }: ConditionFieldsProps) {
  function add() {
    const key = Math.max(-1, ...drafts.map((draft) => draft.key)) + 1;
    onChange([...drafts, { key, about: "argument", name: "", op: "gt", text: "" }]);
  }

  return (
    <>
      {drafts.map((draft, index) => {
        const set = (field: keyof ConditionDraft) => (event: { target: { value: string } }) =>
          onChange(drafts.with(index, { ...draft, [field]: event.target.value }));
        const Value = takesList(draft.op) ? TextArea : Field;
        return (
          <fieldset key={draft.key} aria-label={`Condition ${index + 1}`} className="card min-w-0 px-3 pb-3">
            <div className="flex items-center justify-between font-medium text-sm">
              {index === 0 ? "Only when" : "And when"}
              <Button
                variant="quiet"
                size="small"
                className="-mr-3"
                aria-label="Remove this condition"
                onClick={() => onChange(drafts.toSpliced(index, 1))}
              >
                <X size={18} />
              </Button>
            </div>
            <div className={isLong(draft.saved) ? "grid gap-2" : "pairs gap-2"}>
              <Picker label="Looks at" hideLabel options={ABOUT} value={draft.about} onChange={set("about")} />
              <Field
                {...VERBATIM}
                label="Name"
                hideLabel
                required
                placeholder={draft.about === "control" ? "mode" : "amount"}
                value={draft.name}
                onChange={set("name")}
              />
              <Picker label="Comparison" hideLabel options={COMPARISONS} value={draft.op} onChange={set("op")} />
              <Value
                {...VERBATIM}
                label="Value"
                hideLabel
                required
                placeholder="Value"
                value={draft.text}
                onChange={set("text")}
              />
            </div>
            <p className="mt-2 text-sm text-soft">{hintFor(draft.op)}</p>
          </fieldset>
        );
      })}
      <Button onClick={add}>
        <Plus size={18} />
        Add a condition
      </Button>
    </>
  );
}
