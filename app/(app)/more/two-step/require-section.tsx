"use client";

import { api } from "@/app/_ui/api";
import { ErrorBanner } from "@/app/_ui/banner";
import { Section } from "@/app/_ui/list";
import { Toggle } from "@/app/_ui/toggle";
import { useHydrated } from "@/app/_ui/use-hydrated";
import { useRequest } from "@/app/_ui/use-request";
import type { TwoStepStatus } from "@/lib/contracts/two-step";

export function RequireSection({ status: { on, required }, lacking }: { status: TwoStepStatus; lacking: string[] }) {
  const { run, pending, error } = useRequest();
  return (
    <Section
      title="Everyone"
      footer={lacking.length ? `Not set up yet: ${lacking.join(", ")}.` : "Everyone has it on."}
    >
      <div className="card">
        <Toggle
          label="Require it"
          hint={
            on
              ? "Whoever lacks it can only watch and pause until they set it up, with their tokens too."
              : "Set up your own first."
          }
          pending={pending}
          checked={required}
          disabled={!useHydrated() || !on}
          onChange={() => pending || run(() => api("PUT", "/v1/two-step/required", { required: !required }))}
        />
      </div>
      <ErrorBanner message={error} />
    </Section>
  );
}
