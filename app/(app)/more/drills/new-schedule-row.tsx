"use client";

import { CalendarPlus } from "lucide-react";
import { api } from "@/app/_ui/api";
import { Field, Picker } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { SheetRow } from "@/app/_ui/sheet-row";
import { capitalized } from "@/app/_ui/words";
import { DrillFields, type Targets, withScope } from "./drill-fields";

const PERIODS = [
  { value: "week", label: "Weekly" },
  { value: "month", label: "Monthly" },
  { value: "quarter", label: "Quarterly" },
];

interface Props extends Targets {
  weekdays: readonly string[];
}

function ScheduleForm({ weekdays, onDone, ...targets }: Props & { onDone: () => void }) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const zones = [...new Set([timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  return (
    <Form
      submit="Add the schedule"
      onSubmit={(fields) => api("POST", "/v1/drill-schedules", withScope(fields))}
      onDone={onDone}
    >
      <div className="pairs gap-3">
        <Picker label="How often" name="every" options={PERIODS} defaultValue="month" />
        <Picker
          label="Day"
          name="weekday"
          options={weekdays.map((day) => ({ value: day, label: capitalized(day) }))}
          defaultValue="tuesday"
        />
        <Field label="Time" name="time" type="time" required defaultValue="10:00" />
        <Picker
          label="Time zone"
          name="time_zone"
          options={zones.map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }))}
        />
      </div>
      <DrillFields {...targets} />
    </Form>
  );
}

export const NewScheduleRow = (props: Props) => (
  <SheetRow
    icon={CalendarPlus}
    title="Schedule drills"
    draft={{ name: "new-drill-schedule" }}
    description="Choose a time when someone is watching. A month’s or a quarter’s drill is on its first such day."
  >
    {(close) => <ScheduleForm {...props} onDone={close} />}
  </SheetRow>
);
