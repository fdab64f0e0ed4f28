import { Banner } from "@/app/_ui/banner";
import { ITEM_LOOKS } from "@/app/_ui/item-looks";
import { ClockTime } from "@/app/_ui/time";
import type { Action } from "@/lib/contracts/calls";
import type { Item } from "@/lib/contracts/outbox";
import { hasChoice, ItemChoice, ItemStory } from "../../more/outbox/item-parts";
import { DecidedBy } from "../decided-by";

/** In the place of Outcome, for a call that the server sends. */
export function ItemOutcome({ call, item, mayDecide }: { call: Action; item: Item; mayDecide: boolean }) {
  const { label, tone, icon } = ITEM_LOOKS[item.state];
  const choice = mayDecide && hasChoice(item) && <ItemChoice item={item} />;
  return (
    <Banner tone={tone} icon={icon} title={label} action={choice}>
      <div className="flex flex-col gap-1">
        <p className="empty:hidden">
          <ItemStory item={item} />
        </p>
        {call.decision?.verdict === "approve" && (
          <p>
            <DecidedBy decision={call.decision} />
          </p>
        )}
        {call.released_at && (
          <p>
            Left for {item.destination}, <ClockTime at={call.released_at} />
          </p>
        )}
      </div>
    </Banner>
  );
}
