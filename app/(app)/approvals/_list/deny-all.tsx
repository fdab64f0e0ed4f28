import { useState } from "react";
import { api } from "@/app/_ui/api";
import { SheetButton } from "@/app/_ui/sheet";
import { counted } from "@/app/_ui/words";
import { DenyForm } from "../deny-form";

interface DenyAllProps {
  agent: string;
  count: number;
  /** The newest waiting call of any agent that the screen knows of. */
  newestId?: string;
}

function DenyAllForm({ onDone, ...latest }: DenyAllProps & { onDone: () => void }) {
  // What is denied is what waited when the sheet opened.
  const [{ agent, count, newestId }] = useState(latest);
  const deny = (reason?: string) => api("POST", "/v1/actions/deny-waiting", { agent, up_to: newestId, reason });
  return <DenyForm submit={`Deny ${counted(count, "call")}`} deny={deny} onDone={onDone} />;
}

export const DenyAll = (props: DenyAllProps) => (
  <SheetButton
    variant="caution"
    label="Deny all…"
    title={`Deny all of ${props.agent}’s calls?`}
    description="Every one that is waiting now, listed or not. Later calls will wait as usual."
    disabled={!props.count || !props.newestId}
    draft={{ name: `deny-all.${props.agent}` }}
  >
    {(close) => <DenyAllForm {...props} onDone={close} />}
  </SheetButton>
);
