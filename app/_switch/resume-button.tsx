"use client";

import { Play } from "lucide-react";
import { useState } from "react";
import { useDraftState } from "@/app/_session/draft-context";
import { api } from "@/app/_ui/api";
import type { ButtonLook } from "@/app/_ui/button-look";
import { Form } from "@/app/_ui/form";
import { ReasonField } from "@/app/_ui/reason-field";
import { SheetButton } from "@/app/_ui/sheet";
import { scopeName } from "@/app/_ui/state-looks";
import { counted, someAgents } from "@/app/_ui/words";
import type { ItemCount } from "@/lib/contracts/outbox";
import type { Hold } from "@/lib/contracts/switch";
import { FrozenChoice } from "./frozen-choice";
import { KeepPaused } from "./keep-paused";
import { RESUME_REASONS } from "./reasons";

interface Resumption {
  hold: Hold;
  /** Agents that only this hold covers. */
  starting: string[];
  /** Agents that another hold covers too. */
  staying: string[];
  outbox: ItemCount;
}

function ResumeForm({ hold: latest, starting, staying, outbox, onDone }: Resumption & { onDone: () => void }) {
  // The hold that the person chose to lift. If another takes its place meanwhile, the server refuses.
  const [hold] = useState(latest);
  const [kept, setKept] = useDraftState<string[]>("kept", []);
  const keep_paused = starting.filter((slug) => kept.includes(slug));
  const agents = starting.filter((slug) => !kept.includes(slug));
  const canChoose = !hold.agent && starting.length > 0;
  const ofThose = (counts: Record<string, number>) =>
    Object.entries(counts).reduce((sum, [slug, count]) => sum + (agents.includes(slug) ? count : 0), 0);

  async function resume({ reason, frozen }: Record<string, string>) {
    // First, because they would start to go the moment that the hold is lifted.
    if (frozen === "discard") await api("POST", "/v1/outbox/discard-frozen", { agents, hold_id: hold.id, reason });
    await api("POST", "/v1/switch/resume", { agent: hold.agent, tag: hold.tag, hold_id: hold.id, reason, keep_paused });
  }

  return (
    <Form submit="Resume now" variant="go" onSubmit={resume} onDone={onDone}>
      <div className="flex flex-col gap-1.5">
        <div aria-live="polite" className="flex flex-col gap-1.5 text-sm text-soft">
          <p>
            <b className="font-medium text-ink">
              {agents.length ? counted(agents.length, "agent") : "No agent"} will start again
            </b>
            {canChoose && agents.length > 0 && `: ${someAgents(agents)}.`}
          </p>
          {keep_paused.length > 0 && <p>Kept paused: {someAgents(keep_paused)}.</p>}
        </div>
        {staying.length > 0 && <p className="text-sm text-soft">Still under another hold: {someAgents(staying)}.</p>}
        {canChoose && <KeepPaused agents={starting} kept={kept} onChange={setKept} />}
      </div>
      <FrozenChoice frozen={ofThose(outbox.frozen)} lapsed={ofThose(outbox.lapsed)} />
      <ReasonField choices={RESUME_REASONS} />
    </Form>
  );
}

export function ResumeButton({ resumption, ...look }: ButtonLook & { resumption: Resumption }) {
  const { hold } = resumption;
  return (
    <SheetButton
      variant="primary"
      {...look}
      label={
        <>
          <Play size={16} /> Resume…
        </>
      }
      aria-label={`Resume ${scopeName(hold)}…`}
      draft={{ name: `resume.${hold.id}` }}
      title={`Resume ${scopeName(hold)}?`}
    >
      {(close) => <ResumeForm {...resumption} onDone={close} />}
    </SheetButton>
  );
}
