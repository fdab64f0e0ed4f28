import { ScanSearch } from "lucide-react";
import { Banner } from "@/app/_ui/banner";
import { Section } from "@/app/_ui/list";
import type { Action } from "@/lib/contracts/calls";
import { ExactText, JsonBlock } from "./exact";

/** What is said about a call. It stands below the arguments, which are what runs. */
export function Background({ call: { intent, assessment, justification } }: { call: Action }) {
  return (
    <>
      {intent && (
        <Section title="What the user asked for" footer="As the agent reports it.">
          <JsonBlock value={intent} />
        </Section>
      )}
      {assessment && (
        <Banner tone="plain" icon={ScanSearch} title="The reviewing model’s assessment">
          <ExactText text={assessment} />
        </Banner>
      )}
      {justification && (
        <details className="card px-4">
          <summary className="py-3 font-medium text-link">The agent’s justification</summary>
          <p className="text-sm text-soft">This is the agent’s claim. Allstop has not checked it.</p>
          <p className="pt-1 pb-3">
            <ExactText text={justification} />
          </p>
        </details>
      )}
    </>
  );
}
