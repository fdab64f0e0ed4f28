"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { Row, type RowProps } from "@/app/_ui/list";
import { SheetButton } from "@/app/_ui/sheet";
import { SheetRow } from "@/app/_ui/sheet-row";
import type { Rule } from "@/lib/contracts/rules";
import { RuleForm, type Surroundings } from "./rule-form";

interface RuleRowProps extends Pick<RowProps, "title" | "detail" | "trailing"> {
  rule: Partial<Rule>;
  description?: ReactNode;
  /** Absent for those who may only look. */
  surroundings?: Surroundings;
}

const draftOf = (rule: Partial<Rule>) =>
  rule.id ? { name: `rule.${rule.id}`, saved: rule } : { name: `new-rule.${rule.agent ?? ""}/${rule.tool ?? ""}` };

/** Opens a rule, or the start of one. */
export function RuleRow({ rule, surroundings, description, ...row }: RuleRowProps) {
  if (!surroundings) return <Row {...row} />;
  return (
    <SheetRow {...row} description={description} draft={draftOf(rule)}>
      {(close) => (
        <>
          <RuleForm rule={rule} {...surroundings} onDone={close} />
          {rule.id && (
            <SheetButton
              variant="caution"
              label="Remove this rule"
              title="Remove this rule"
              description="Its calls then follow the other rules. With none, they wait for a person."
            >
              {() => (
                <Form
                  submit="Remove"
                  variant="danger"
                  onSubmit={() => api("DELETE", `/v1/rules/${rule.id}`)}
                  onDone={close}
                />
              )}
            </SheetButton>
          )}
        </>
      )}
    </SheetRow>
  );
}

export function AddRuleButton({ agent, surroundings }: { agent?: string; surroundings: Surroundings }) {
  const label = (
    <>
      <Plus size={18} />
      Add a rule
    </>
  );
  return (
    <SheetButton size="small" variant="primary" label={label} title="Add a rule" draft={draftOf({ agent })}>
      {(close) => <RuleForm rule={{ agent }} {...surroundings} onDone={close} />}
    </SheetButton>
  );
}
