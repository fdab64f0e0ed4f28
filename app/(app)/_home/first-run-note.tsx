import { Flag } from "lucide-react";
import { List, Row } from "@/app/_ui/list";
import { may } from "@/lib/contracts/roles";
import { readFirstRun } from "@/lib/features/first-run/read-first-run";
import { signedIn } from "@/lib/http/page-session";
import { progressOf, STEPS } from "../more/start/steps";

/** One row that leads to the checklist. Nothing opens by itself, so nothing can stand before Pause. */
export async function FirstRunNote() {
  const me = await signedIn();
  if (!may(me.role, "manage_agents")) return null;
  const firstRun = await readFirstRun(me, {});
  const { next, tally } = progressOf(firstRun);
  if (firstRun.hidden || !next) return null;
  return (
    <List>
      <Row
        href="/more/start"
        icon={Flag}
        tone="info"
        title="Getting started"
        detail={`${tally}. Next: ${STEPS[next].title}.`}
      />
    </List>
  );
}
