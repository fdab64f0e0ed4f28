import { Ban, TriangleAlert } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Section } from "@/app/_ui/list";
import { SOURCE_WORDS } from "@/app/_ui/source-words";
import { ClockTime } from "@/app/_ui/time";
import { counted } from "@/app/_ui/words";
import type { Turn } from "@/lib/contracts/handoffs";
import { ExactText } from "../../_card/exact";

function Message({ turn: { source, content, failed, blocked, at }, agent }: { turn: Turn; agent: string }) {
  const marks = (
    <>
      <ClockTime at={at} />
      {failed && <Badge label="Failed" tone="danger" icon={TriangleAlert} />}
      {blocked && <Badge label="Blocked by a hold" tone="warn" icon={Ban} />}
    </>
  );
  if (source !== "user" && source !== "assistant") {
    return (
      <details className="rounded-2xl border border-line border-dashed px-4 text-sm">
        <summary className="space-x-2 py-3 text-soft">
          <span className="font-semibold">From {SOURCE_WORDS[source]}</span>
          {marks}
        </summary>
        <p className="pb-3">
          <ExactText text={content} />
        </p>
      </details>
    );
  }
  return (
    <div className={`px-4 py-2.5 ${source === "user" ? "card mr-8" : "ml-8 rounded-2xl bg-fill"}`}>
      <p className="flex flex-wrap items-center gap-x-2 text-sm text-soft">
        <span className="font-semibold">{source === "user" ? "User" : agent}</span>
        {marks}
      </p>
      <ExactText text={content} />
    </div>
  );
}

export function Transcript({ turns, agent }: { turns: Turn[]; agent: string }) {
  const dropped = (turns[0]?.seq ?? 1) - 1;
  return (
    <Section title="Transcript" footer="Allstop sends nothing to the user. Answer them in your own help desk.">
      {dropped > 0 && <p className="px-1 text-sm text-soft">No longer kept: the first {counted(dropped, "turn")}.</p>}
      <ol className="flex flex-col gap-2">
        {turns.map((turn) => (
          <li key={turn.seq}>
            <Message turn={turn} agent={agent} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
