import { CheckCheck, TimerOff, TriangleAlert } from "lucide-react";
import { Badge, type Look } from "@/app/_ui/badge";
import { Row } from "@/app/_ui/list";
import { STATE_LOOKS } from "@/app/_ui/state-looks";
import { TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { RunStatus, RunSummary } from "@/lib/contracts/runs";

export const RUN_LOOKS: Record<RunStatus, Look> = {
  ...STATE_LOOKS,
  lapsed: { label: "Lapsed", tone: "warn", icon: TimerOff },
  done: { label: "Done", tone: "plain", icon: CheckCheck },
  failed: { label: "Failed", tone: "danger", icon: TriangleAlert },
};

export const RunRow = ({ run }: { run: RunSummary }) => (
  <Row
    href={`/agents/${run.agent}/runs/${run.id}`}
    title={
      <span className="line-clamp-3">
        <Visible text={run.task_id} />
      </span>
    }
    detail={
      <>
        {run.step === null ? "No checkpoint" : <Visible text={run.step} />} · <TimeAgo at={run.updated_at} />
      </>
    }
    trailing={<Badge {...RUN_LOOKS[run.status]} />}
  />
);
