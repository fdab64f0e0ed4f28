import { ArrowUp, Inbox } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { ErrorBanner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";
import { EmptyState } from "@/app/_ui/empty-state";
import { List } from "@/app/_ui/list";
import { withQuery } from "@/app/_ui/query";
import { counted } from "@/app/_ui/words";
import { useShortcut } from "../use-shortcut";
import { SelectionDock } from "./selection-dock";
import { stretchesOf } from "./steady-rows";
import type { Page, Summary } from "./summary";
import { usePages } from "./use-pages";
import { linkTo, useReturnToRow } from "./use-return-to-row";
import { useSelection } from "./use-selection";
import { useSteadyRows } from "./use-steady-rows";
import { RunHeading, WaitingRow } from "./waiting-row";

interface WaitingListProps {
  first: Page<Summary>;
  /** The only agent whose calls are shown. */
  agent?: string;
  total: number;
  mayDecide: boolean;
}

export function WaitingList({ first, agent, total, mayDecide }: WaitingListProps) {
  const router = useRouter();
  const { id: openId } = useParams<{ id?: string }>();
  const { page, error, isLoading, showOlder } = usePages(first, agent);
  const { rows, arrived, settle } = useSteadyRows(page, Boolean(openId));

  useReturnToRow(rows, openId);

  const hrefOf = (id: string) => withQuery(`/approvals/${id}`, { agent });
  const waiting = rows.filter((row) => !row.isClosed);
  const { isSelecting, chosen, select, toggle } = useSelection(waiting, agent, mayDecide && !isLoading);

  function step(order: typeof rows, atEnd?: () => void) {
    const next = order.slice(order.findIndex((row) => row.id === openId) + 1).find((row) => !row.isClosed);
    if (!next) return atEnd?.();
    router.push(hrefOf(next.id));
    linkTo(next.id)?.scrollIntoView({ block: "nearest" });
  }
  useShortcut("j", () => step(rows, () => page.next_cursor && !isLoading && showOlder()));
  useShortcut("k", () => step(rows.toReversed()));
  useShortcut("x", () => mayDecide && openId && toggle(openId));

  return (
    <>
      <div className="bar-text -my-5 flex h-11 items-center gap-1 whitespace-nowrap pl-1">
        <p role="status" className="mr-auto min-w-0 truncate text-sm text-soft">
          {counted(total, "call")} waiting
        </p>
        {(arrived > 0 || waiting.length < rows.length) && (
          <Button variant="quiet" size="small" onClick={settle}>
            {arrived > 0 && <ArrowUp size={16} />}
            {arrived > 0 ? `Show ${arrived} new` : "Hide closed"}
          </Button>
        )}
        {mayDecide && (
          <Button
            variant="quiet"
            size="small"
            className="-mr-2.5"
            disabled={!rows.length && !isSelecting}
            onClick={() => select(isSelecting ? undefined : [])}
          >
            {isSelecting ? "Cancel" : "Select"}
          </Button>
        )}
      </div>
      {/* It is shown last, but a keyboard reaches it without passing every row. */}
      {isSelecting && <SelectionDock {...{ waiting, chosen, select }} hasMore={waiting.length < total} />}
      {!rows.length && !total && (
        <EmptyState icon={Inbox} title="None of its calls is waiting">
          Choose another agent, or all of them.
        </EmptyState>
      )}
      <div className="flex flex-col gap-3 empty:hidden">
        {stretchesOf(rows).map(({ first: head, rows: members }) => (
          <List key={head.id}>
            {head.group && (
              <RunHeading
                agent={head.agent}
                size={members.length}
                onSelect={mayDecide ? () => select(members) : undefined}
              />
            )}
            {members.map((row) => (
              <WaitingRow
                key={row.id}
                row={row}
                href={hrefOf(row.id)}
                isOpen={row.id === openId}
                selection={isSelecting ? { isSelected: chosen.includes(row), toggle: () => toggle(row.id) } : undefined}
              />
            ))}
          </List>
        ))}
      </div>
      <ErrorBanner message={error} />
      {page.next_cursor && total > 0 && (
        <Button pending={isLoading} onClick={showOlder}>
          Older calls
        </Button>
      )}
    </>
  );
}
