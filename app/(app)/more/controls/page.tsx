import { SlidersHorizontal } from "lucide-react";
import { notFound } from "next/navigation";
import { EmptyState } from "@/app/_ui/empty-state";
import { List, Row, Section } from "@/app/_ui/list";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { Screen } from "@/app/_ui/screen";
import { PAUSED_CONTROL } from "@/lib/contracts/controls";
import { may } from "@/lib/contracts/roles";
import { listControls } from "@/lib/features/controls/list-controls";
import { readSwitch } from "@/lib/features/switch/read-switch";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { AddControlButton } from "./control-form";
import { ControlRow, ControlValueRow } from "./control-row";
import { ValuesSection } from "./values-section";

export const metadata = { title: "Controls" };

export default async function ControlsPage(props: QueryProps) {
  const me = await signedIn();
  const query = await readQuery(props);
  const agent = query.agent?.toLowerCase();
  const slugs = (await readSwitch(me, {})).agents.map(({ slug }) => slug);
  if (agent && !slugs.includes(agent)) notFound();

  const { controls } = await listControls(me, { agent });
  const set = controls.filter(({ name }) => name !== PAUSED_CONTROL);
  const isPaused = controls.some(({ name, value }) => name === PAUSED_CONTROL && value);
  const scopes = [undefined, ...slugs].filter((scope) => set.some((control) => control.agent === scope));
  const manages = may(me.role, "manage_agents");
  const Item = manages ? ControlRow : ControlValueRow;

  return (
    <Screen
      title="Controls"
      back={agent ? { href: `/agents/${agent}`, label: agent } : BACK_TO_MORE}
      subtitle={`${agent ? `${agent} and rules read` : "Agents and rules read"} these. Only people change them.`}
      action={manages && <AddControlButton agents={slugs} agent={agent} />}
    >
      {set.length === 0 && (
        <EmptyState icon={SlidersHorizontal} title="No controls yet">
          {manages ? "Add one" : "An admin can add one"}, such as a refund limit or a careful mode, to steer agents
          without a deploy.
        </EmptyState>
      )}
      {scopes.map((scope) => (
        <Section key={scope ?? ""} title={scope ? `Only ${scope}` : "Every agent"}>
          <List>
            {set
              .filter((control) => control.agent === scope)
              .map((control) => (
                <Item key={control.name} control={control} />
              ))}
          </List>
        </Section>
      ))}
      <Section title="Built in">
        <List>
          <Row
            href={agent ? `/agents/${agent}` : "/"}
            title={PAUSED_CONTROL}
            detail="Mirrors the switch"
            trailing={<span className="font-semibold">{isPaused ? "On" : "Off"}</span>}
          />
        </List>
      </Section>
      {may(me.role, "read_own_bodies") && <ValuesSection me={me} agent={agent} cursor={query.cursor} />}
    </Screen>
  );
}
