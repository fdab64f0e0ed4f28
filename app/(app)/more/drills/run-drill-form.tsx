"use client";

import { useRouter } from "next/navigation";
import { api } from "@/app/_ui/api";
import { Form } from "@/app/_ui/form";
import { DrillFields, type Targets, withScope } from "./drill-fields";
import { DRILLS } from "./drill-looks";

export function RunDrillForm(targets: Targets) {
  const router = useRouter();
  async function start(fields: Record<string, string>) {
    const { id } = await api<{ id: string }>("POST", "/v1/drills", withScope(fields));
    router.push(`${DRILLS}/${id}`);
  }
  return (
    <div className="card p-4">
      <Form submit="Run a drill now" onSubmit={start} refresh={false}>
        <p className="text-sm text-soft">
          This is a real pause: new calls are refused until every agent has confirmed or the time is up. Approvals, the
          outbox and runs are kept.
        </p>
        <DrillFields {...targets} />
      </Form>
    </div>
  );
}
