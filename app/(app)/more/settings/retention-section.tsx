"use client";

import { CalendarClock, HardDrive } from "lucide-react";
import { Field } from "@/app/_ui/field";
import { List, Section } from "@/app/_ui/list";
import { counted } from "@/app/_ui/words";
import type { Settings } from "@/lib/contracts/settings";
import { SettingRow } from "./setting-row";

const WHOLE_NUMBER = { inputMode: "numeric", required: true } as const;

export function RetentionSection({ settings }: { settings: Settings }) {
  return (
    <Section
      title="Retention"
      footer="For conversations, and calls that no person touched. The audit log, incidents and calls that a person decided are kept."
    >
      <List>
        <SettingRow
          icon={CalendarClock}
          title="Keep for"
          detail={counted(settings.retention_days, "day")}
          description="What is older is deleted as soon as you save, and cannot be brought back."
          draft={{ name: "retention-days", saved: settings.retention_days }}
          read={({ retention_days }) => ({ retention_days })}
        >
          <Field label="Days" name="retention_days" defaultValue={settings.retention_days} {...WHOLE_NUMBER} />
        </SettingRow>
        <SettingRow
          icon={HardDrive}
          title="Size cap"
          detail={`${settings.retention_megabytes} MB`}
          description="Above this, the agents that keep the most lose their oldest records, as soon as you save."
          draft={{ name: "retention-megabytes", saved: settings.retention_megabytes }}
          read={({ retention_megabytes }) => ({ retention_megabytes })}
        >
          <Field
            label="Megabytes"
            name="retention_megabytes"
            defaultValue={settings.retention_megabytes}
            {...WHOLE_NUMBER}
          />
        </SettingRow>
      </List>
    </Section>
  );
}
