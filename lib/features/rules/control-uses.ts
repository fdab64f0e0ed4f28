import { type ControlTarget, type ControlValue, controlNamedBy, valueSchemaOf } from "@/lib/contracts/controls";
import { type Condition, conditionWords, type Rule, type RuleInput } from "@/lib/contracts/rules";
import { invalidField, Refusal } from "@/lib/platform/refusal";
import type { ControlBoard, KnownControl } from "../controls/control-board";

const controlsNamedIn = ({ control, value }: Condition) =>
  [control, ...[value].flat().map(controlNamedBy)].filter((name) => name !== undefined);

const canBe = ({ options }: KnownControl, value: ControlValue | null) =>
  options?.some((each) => each === value) ?? true;

/**
 * A rule with each value that it compares a control with spelled as that control spells it. "Deny while mode is
 * carful" would never apply, and nothing would say so.
 */
export function withControlValues(rule: RuleInput, board: ControlBoard): RuleInput {
  const controls = rule.agent ? board.seenBy(rule.agent) : board.all;
  const when = rule.when.map((condition, index) => {
    const schemas = controls.filter(({ name }) => name === condition.control).map(valueSchemaOf);
    if (schemas.length === 0 || !["eq", "ne", "in", "not_in"].includes(condition.op)) return condition;

    function spelled(given: ControlValue | null) {
      if (controlNamedBy(given)) return given;
      const readings = schemas.map((schema) => schema.safeParse(given));
      const reading = readings.find(({ data }) => data === given) ?? readings.find(({ success }) => success);
      if (reading?.success) return reading.data;
      const why = readings[0]?.error?.issues[0]?.message;
      throw invalidField(
        `when.${index}.value`,
        `"${condition.control}" is never ${JSON.stringify(given)} (${why})`,
        422,
      );
    }
    const { value } = condition;
    return { ...condition, value: Array.isArray(value) ? value.map(spelled) : spelled(value) };
  });
  return { ...rule, when };
}

/** How a change would leave a condition without its meaning, if it would. */
function harmTo(condition: Condition, before: KnownControl, after: KnownControl | undefined): string | undefined {
  if (!after) return "be removed";
  if (typeof after.value !== typeof before.value) return `change from ${before.type} to ${after.type}`;
  if (condition.control !== before.name || condition.op === "contains") return undefined;
  // "Deny while mode is careful" would never apply again, and nothing would say so.
  const lost = [condition.value]
    .flat()
    .find((each) => !controlNamedBy(each) && canBe(before, each) && !canBe(after, each));
  return lost === undefined ? undefined : `lose the option "${lost}"`;
}

/** Refuses a change to one control that would break a rule, for any agent that the rule covers. */
export function checkRulesSurvive(
  rules: Rule[],
  { name, agent }: ControlTarget,
  before: ControlBoard,
  after: ControlBoard,
): void {
  for (const rule of rules) {
    const affected = rule.agent ?? agent;
    const was = before.find(name, affected);
    if (!was) continue;
    for (const condition of rule.when.filter((each) => controlsNamedIn(each).includes(name))) {
      const harm = harmTo(condition, was, after.find(name, affected));
      if (!harm) continue;
      throw new Refusal(
        409,
        "control_in_use",
        `"${name}" cannot ${harm}: the rule for ${rule.tool} asks whether ${conditionWords(condition)}. Change or remove that rule first.`,
        { rule_id: rule.id },
      );
    }
  }
}
