import { Badge } from "@/app/_ui/badge";
import { TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { counted } from "@/app/_ui/words";
import { ACCESSES, type RulePreview } from "@/lib/contracts/rules";
import { ACCESS_LOOKS } from "./access-looks";

/** How a rule would have treated the last calls that it names. */
export function PastCalls({ calls }: RulePreview) {
  const changed = calls.filter(({ before, after }) => before !== after);
  return (
    <section aria-label="Past calls" className="card px-4 py-3 text-sm">
      <p role="status" className="font-semibold text-base">
        {calls.length
          ? `Of the last ${counted(calls.length, "call")}, ${changed.length || "none"} would go differently`
          : "No recent call has this name"}
      </p>
      {calls.length > 0 && (
        <>
          <div className="mt-2 flex flex-wrap gap-1.5">
            {ACCESSES.map((access) => {
              const [look, count] = [ACCESS_LOOKS[access], calls.filter(({ after }) => after === access).length];
              return count > 0 && <Badge key={access} {...look} label={`${look.label}: ${count}`} />;
            })}
          </div>
          <details>
            <summary className="py-3 font-medium text-link">Each call</summary>
            <ul className="divide-y divide-line">
              {[...new Set([...changed, ...calls])].map(({ id, agent, title, created_at, before, after, why }) => (
                <li key={id} className="py-2">
                  <p className="font-medium">
                    <Visible text={title} />
                  </p>
                  <p>
                    {before === after ? "Still" : `${ACCESS_LOOKS[before].label} becomes`} {ACCESS_LOOKS[after].label}.{" "}
                    <Visible text={why} />
                  </p>
                  <p className="text-soft">
                    {agent} · <TimeAgo at={created_at} />
                  </p>
                </li>
              ))}
            </ul>
          </details>
          <p className="text-soft">Under today’s controls, and with limits left aside.</p>
        </>
      )}
    </section>
  );
}
