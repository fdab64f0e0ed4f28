import { ExternalLink } from "lucide-react";
import { Section } from "@/app/_ui/list";
import { Visible } from "@/app/_ui/visible";
import type { Action } from "@/lib/contracts/calls";
import { JsonBlock } from "./exact";

/** What else the agent sent with the call, and afterwards. */
export function Attachments({ call: { door, target_url, undo, idempotent, result_payload } }: { call: Action }) {
  // The parsed form shows a look-alike host name for what it is.
  const target = target_url && new URL(target_url).href;
  return (
    <>
      {target && door === "outbox" && (
        <Section title="Goes to" footer="Allstop sends it, with the destination’s saved headers.">
          <JsonBlock value={target} />
        </Section>
      )}
      {target && door !== "outbox" && (
        <Section title="Target">
          <a
            href={target}
            target="_blank"
            rel="noreferrer"
            className="card flex items-center gap-3 px-4 py-3 text-link"
          >
            <span className="min-w-0 flex-1">
              <Visible text={target} />
            </span>
            <ExternalLink size={18} />
          </a>
        </Section>
      )}
      {undo !== undefined && undo !== null && (
        <Section title="How to undo it" footer="This is the agent’s claim. Allstop has not checked it.">
          <JsonBlock value={undo} />
        </Section>
      )}
      {idempotent !== undefined && (
        <p className="px-1 text-sm text-soft">The agent says that it is {!idempotent && "not "}safe to run twice.</p>
      )}
      {result_payload !== undefined && (
        <Section title="Result">
          <JsonBlock value={result_payload} />
        </Section>
      )}
    </>
  );
}
