import { Ban, Check } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/app/_ui/badge";
import { ButtonLink } from "@/app/_ui/button-link";
import { ITEM_LOOKS } from "@/app/_ui/item-looks";
import { Link } from "@/app/_ui/link";
import { REVERSIBILITY_LOOKS } from "@/app/_ui/reversibility-looks";
import { ClockTime } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import { leavesOf } from "@/lib/contracts/arguments";
import type { Json } from "@/lib/contracts/fields";
import { type Effect, hasNoWayBack, isUndoOpen } from "@/lib/contracts/incidents";
import { may, type Role } from "@/lib/contracts/roles";
import { ExactText, ExactValue } from "../../../approvals/_card/exact";
import { ItemStory } from "../../outbox/item-parts";
import { SendUndoButton, UndoTick } from "./undo-controls";

const FOLDED_FROM = 300;
/** Each line repeats the keys above it, so a large value stays as it was sent. */
const LISTED_UP_TO = 2000;

function Value({ name, value }: { name: string; value?: Json }): ReactNode {
  if (value === undefined) return null;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const isListed = typeof value === "object" && text.length < LISTED_UP_TO;
  const shown = isListed ? (
    leavesOf(value).map((leaf) => (
      <span key={leaf.path} className="block pl-3">
        <Visible text={leaf.path} />{" "}
        <span className="text-ink">
          <ExactValue value={leaf.value} />
        </span>
      </span>
    ))
  ) : (
    <span className="text-ink">
      <ExactText text={text} />
    </span>
  );
  return text.length < FOLDED_FROM ? (
    <p>
      {name}: {shown}
    </p>
  ) : (
    <details>
      <summary className="py-3 font-medium text-link">{name}</summary>
      {shown}
    </details>
  );
}

export function EffectRow({ incidentId, effect, role }: { incidentId: string; effect: Effect; role: Role }) {
  const { id, title, agent, kind, approved_by, undone, undo_item, undo_request, undo_problem, cautions } = effect;
  const path = `/v1/incidents/${incidentId}/effects/${id}`;
  const isInOutbox = !isUndoOpen({ undo_item });
  return (
    <li className="flex items-start pr-4 pb-3">
      <UndoTick path={path} name={title} isDone={Boolean(undone)} isLocked={isInOutbox || !may(role, "respond")}>
        <Link href={`/approvals/${id}`} className="-outline-offset-2 block pt-3">
          <span className="block font-medium text-base text-ink leading-snug">
            <Visible text={title} />
          </span>
          <Visible text={kind === title ? agent : `${agent} · ${kind}`} /> · <ClockTime at={effect.released_at} />
          {approved_by && ` · approved by ${approved_by}`}
        </Link>
        <div className="flex flex-wrap gap-1.5">
          <Badge {...REVERSIBILITY_LOOKS[effect.reversibility]} />
          {!effect.has_undo && <Badge label="No undo" icon={Ban} tone={hasNoWayBack(effect) ? "danger" : "plain"} />}
          {undone && <Badge label={`Undone by ${undone.by}`} icon={Check} tone="go" />}
        </div>
        {cautions.length > 0 && !undone && <p>{cautions.join(" ")}</p>}
        <Value name="Arguments" value={effect.payload} />
        <Value name="Undo" value={effect.undo} />
        {undo_problem && (
          <p className="font-medium text-warn">
            The outbox cannot send this undo. <Visible text={undo_problem} />
          </p>
        )}
        {undo_item && !undone && (
          <p>
            <Badge {...ITEM_LOOKS[undo_item.state]} /> <ItemStory item={undo_item} />
          </p>
        )}
        <div className="flex flex-wrap gap-2 empty:hidden">
          {undo_request && isUndoOpen(effect) && may(role, "decide") && (
            <SendUndoButton path={path} request={undo_request} cautions={cautions} />
          )}
          {undo_item && (
            <ButtonLink size="small" href={`/approvals/${undo_item.id}`}>
              See the send
            </ButtonLink>
          )}
        </div>
      </UndoTick>
    </li>
  );
}
