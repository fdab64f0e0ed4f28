import { EyeOff } from "lucide-react";
import { Banner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { List, Row, Section } from "@/app/_ui/list";
import { REVERSIBILITY_LOOKS } from "@/app/_ui/reversibility-looks";
import type { Effect, Group, Incident } from "@/lib/contracts/incidents";
import { may, type Role } from "@/lib/contracts/roles";
import { EffectRow } from "./effect-row";
import type { LinkTo } from "./tallies";

interface ChecklistProps {
  incident: Incident;
  effects: { items: Effect[]; next_cursor?: string };
  reversibility?: string;
  role: Role;
  linkTo: LinkTo;
}

export function Checklist({ incident, effects, reversibility, role, linkTo }: ChecklistProps) {
  const { undone, effects: total } = incident.checklist;
  const only = reversibility && REVERSIBILITY_LOOKS[reversibility.toLowerCase() as Group].label;
  return (
    <div id="checklist" className="scroll-mt-16">
      <Section
        title="Undo checklist"
        aside={<span className="text-soft">{`${undone} of ${total.toLocaleString("en")} undone`}</span>}
        footer="Newest first. Each undo is its agent’s claim, written before the call ran."
      >
        {only && (
          <ButtonLink size="small" href={linkTo({ reversibility: undefined })} scroll={false}>
            Showing “{only}”. Show all
          </ButtonLink>
        )}
        {!may(role, "read_bodies") && (
          <Banner tone="plain" icon={EyeOff} title="Viewers do not see arguments or undos" />
        )}
        <List>
          {effects.items.length === 0 && <Row title="Nothing to undo in this window" />}
          {effects.items.map((effect) => (
            <EffectRow key={effect.id} incidentId={incident.id} effect={effect} role={role} />
          ))}
        </List>
        {effects.next_cursor && (
          <ButtonLink href={`${linkTo({ cursor: effects.next_cursor })}#checklist`}>Older calls</ButtonLink>
        )}
      </Section>
    </div>
  );
}
