import { Timer, TriangleAlert } from "lucide-react";
import { List, Row } from "@/app/_ui/list";
import { TimeAgo } from "@/app/_ui/time";
import { counted } from "@/app/_ui/words";
import type { DrillStanding } from "@/lib/contracts/drills";

export function DrillNote({ standing: { overdue, last_at, open_findings, running_id } }: { standing: DrillStanding }) {
  if (running_id || (!overdue && !open_findings)) return null;
  return (
    <List>
      {open_findings > 0 && (
        <Row
          href="/more/drills"
          icon={TriangleAlert}
          tone="danger"
          title={`${counted(open_findings, "open finding")} from drills`}
          detail="Each stays open until someone notes its fix."
        />
      )}
      {overdue && (
        <Row
          href="/more/drills"
          icon={Timer}
          tone="warn"
          title={last_at ? "The last drill is over a quarter old" : "No drill has tested the pause yet"}
          detail={
            <>
              {last_at && (
                <>
                  It was <TimeAgo at={last_at} />.{" "}
                </>
              )}
              Run one to see that agents still stop.
            </>
          }
        />
      )}
    </List>
  );
}
