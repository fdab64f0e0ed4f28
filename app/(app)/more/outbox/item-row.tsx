import { Badge } from "@/app/_ui/badge";
import { ITEM_LOOKS } from "@/app/_ui/item-looks";
import { Link } from "@/app/_ui/link";
import { TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { Item } from "@/lib/contracts/outbox";
import { hasChoice, ItemChoice, ItemStory } from "./item-parts";

export function ItemRow({ item, mayDecide }: { item: Item; mayDecide: boolean }) {
  return (
    <li className="flex flex-wrap items-center">
      <Link
        href={`/approvals/${item.id}`}
        className="-outline-offset-2 min-w-0 flex-1 basis-[14rem] px-4 py-2.5 text-sm text-soft hover:bg-fill/40 active:bg-fill"
      >
        <p className="line-clamp-2 font-medium text-base text-ink leading-snug">
          <Visible text={item.title} />
        </p>
        <p className="mt-0.5">
          {item.agent} to {item.destination}
        </p>
        <p className="mt-1.5 flex flex-wrap items-center gap-x-2 gap-y-1">
          <Badge {...ITEM_LOOKS[item.state]} />
          <TimeAgo at={item.updated_at} />
        </p>
        <p className="mt-1 empty:hidden">
          <ItemStory item={item} />
        </p>
      </Link>
      {mayDecide && hasChoice(item) && (
        <div className="px-4 py-2.5">
          <ItemChoice key={item.state === "frozen" ? "queued" : item.state} item={item} />
        </div>
      )}
    </li>
  );
}
