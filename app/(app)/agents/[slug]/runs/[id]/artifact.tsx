"use client";

import { useState } from "react";
import { Visible } from "@/app/_ui/visible";
import { ExactText } from "@/app/(app)/approvals/_card/exact";
import { ColouredDiff, MAX_RENDERED_LENGTH, RenderedMarkdown } from "@/app/(app)/approvals/_card/preview-body";
import type { Artifact } from "@/lib/contracts/runs";

function Body({ format, body }: Artifact) {
  if (!body) return <i className="text-soft">Empty</i>;
  if (format === "markdown" && body.length <= MAX_RENDERED_LENGTH) return <RenderedMarkdown body={body} />;
  return (
    <div className="font-mono text-[0.8125rem]/[1.25rem]">
      {format === "diff" ? <ColouredDiff body={body} /> : <ExactText text={body} />}
    </div>
  );
}

/** Rendered only while open, since a run may hold megabytes of these. */
export function ArtifactFold({ artifact, startsOpen }: { artifact: Artifact; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
      className="card mt-2 overflow-hidden"
    >
      <summary className="-outline-offset-2 px-4 py-3 font-medium text-sm">
        <Visible text={artifact.name} />
      </summary>
      {isOpen && (
        <div className="border-line border-t px-4 py-3">
          <Body {...artifact} />
        </div>
      )}
    </details>
  );
}
