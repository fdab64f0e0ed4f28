"use client";

import { CalendarClock, KeyRound, Tag, Trash2, Webhook } from "lucide-react";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { List, Section } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import { period } from "@/app/_ui/words";
import type { Agent } from "@/lib/contracts/agents";
import { setFreshKey } from "../fresh-keys";
import { splitTags, TagsField } from "../tags-field";
import { BrakeRow } from "./brake-row";
import { CallbackSecret } from "./callback-secret";
import { ScheduleForm } from "./schedule-form";

export function AgentSettings({ agent }: { agent: Agent }) {
  const path = `/v1/agents/${agent.slug}`;

  async function rotate() {
    setFreshKey(agent.slug, (await api<{ key: string }>("POST", `${path}/key`)).key);
    scrollTo(0, 0);
  }

  return (
    <Section title="Settings">
      <List>
        <SheetRow
          icon={Tag}
          title="Tags"
          draft={{ name: `tags.${agent.slug}`, saved: agent.tags }}
          detail={agent.tags.join(", ") || "None"}
          description="Taking a tag off an agent frees it from that tag’s hold."
        >
          {(close) => (
            <Form
              submit="Save tags"
              onSubmit={({ tags }) => api("PUT", `${path}/tags`, { tags: splitTags(tags) })}
              onDone={close}
            >
              <TagsField tags={agent.tags} />
            </Form>
          )}
        </SheetRow>
        <SheetRow
          icon={CalendarClock}
          title="Schedule"
          draft={{ name: `schedule.${agent.slug}`, saved: agent.expected_every_seconds }}
          detail={agent.expected_every_seconds ? `Every ${period(agent.expected_every_seconds)}` : "None"}
          description="Between its runs a scheduled agent counts as away, and raises no false alarm. Leave it empty for one that always runs."
        >
          {(close) => <ScheduleForm agent={agent} onDone={close} />}
        </SheetRow>
        <BrakeRow agent={agent} />
        <SheetRow
          icon={Webhook}
          title="Callback secret"
          detail="Proves that a callback came from here"
          description="Callbacks to this agent are signed with it, as Standard Webhooks."
        >
          {() => <CallbackSecret slug={agent.slug} />}
        </SheetRow>
        <SheetRow
          icon={KeyRound}
          title="Make a new key"
          detail={agent.key_hint ? `The present one ends in ${agent.key_hint}` : "It has no key"}
          description="Any earlier key stops working at once, but what it has queued still goes. If it leaked, revoke it first. The new one is shown only once."
        >
          {(close) => <Form submit="Make the key" onSubmit={rotate} onDone={close} />}
        </SheetRow>
        {agent.key_hint && (
          <SheetRow
            icon={Trash2}
            tone="danger"
            title="Revoke the key"
            description="Every request of this agent is refused until you make a new key. Its waiting and approved calls and its outbox items will not run. Its history stays."
          >
            {(close) => (
              <Form submit="Revoke" variant="danger" onSubmit={() => api("DELETE", `${path}/key`)} onDone={close} />
            )}
          </SheetRow>
        )}
      </List>
    </Section>
  );
}
