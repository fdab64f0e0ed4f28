"use client";

import { api } from "@/app/_ui/api";
import { Field, Picker } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { exactUnit, UNITS } from "@/app/_ui/words";
import type { Agent } from "@/lib/contracts/agents";

export function ScheduleForm({ agent, onDone }: { agent: Agent; onDone: () => void }) {
  const seconds = agent.expected_every_seconds;
  const [size] = exactUnit(seconds ?? 60);
  const save = ({ every, unit }: Record<string, string>) =>
    api("PATCH", `/v1/agents/${agent.slug}`, { expected_every_seconds: every ? Number(every) * Number(unit) : null });
  return (
    <Form submit="Save schedule" onSubmit={save} onDone={onDone}>
      <div className="pairs gap-3">
        <Field
          label="Runs every"
          name="every"
          type="number"
          inputMode="numeric"
          min={1}
          defaultValue={seconds && seconds / size}
        />
        <Picker
          label="Unit"
          name="unit"
          defaultValue={size}
          options={UNITS.map(([length, unit]) => ({ value: String(length), label: `${unit}s` }))}
        />
      </div>
    </Form>
  );
}
