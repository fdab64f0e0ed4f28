"use client";

import { AtSign, MessageSquareText, Webhook } from "lucide-react";
import { Field, TextArea, VERBATIM } from "@/app/_ui/field";
import { List } from "@/app/_ui/list";
import type { Settings } from "@/lib/contracts/settings";
import { SettingRow } from "./setting-row";

export function SettingRows({ settings }: { settings: Settings }) {
  const contact = settings.push_contact.replace(/^mailto:/, "");
  return (
    <List>
      <SettingRow
        icon={MessageSquareText}
        title="Message during a hold"
        detail={settings.hold_message}
        description="A paused or stopped agent gives this to its user in place of an answer, and the conversation goes to Hand-offs."
        draft={{ name: "hold-message", saved: settings.hold_message }}
        read={({ hold_message }) => ({ hold_message })}
      >
        <TextArea label="Message" name="hold_message" required maxLength={1000} defaultValue={settings.hold_message} />
      </SettingRow>
      <SettingRow
        icon={Webhook}
        title="Callback origins"
        detail={settings.callback_origins.join(", ") || "None, so agents get no callbacks"}
        description="An agent may have callbacks sent only to these."
        draft={{ name: "callback-origins", saved: settings.callback_origins }}
        read={({ callback_origins: typed = "" }) => ({ callback_origins: typed.split(/[\s,;]+/).filter(Boolean) })}
      >
        <TextArea
          label="Each origin"
          hint="One on each line."
          name="callback_origins"
          placeholder="https://agents.example.com"
          defaultValue={settings.callback_origins.join("\n")}
          {...VERBATIM}
        />
      </SettingRow>
      <SettingRow
        icon={AtSign}
        title="Push contact"
        detail={contact || "Chosen by Allstop"}
        description="Push services are given it, in case of trouble. Apple delivers nothing unless it is on a public domain."
        draft={{ name: "push-contact", saved: contact }}
        read={({ push_contact }) => ({ push_contact })}
      >
        <Field
          label="Contact"
          name="push_contact"
          inputMode="email"
          hint="An email or https address. Leave it empty to let Allstop choose."
          defaultValue={contact}
          {...VERBATIM}
        />
      </SettingRow>
    </List>
  );
}
