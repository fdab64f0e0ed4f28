import { Send } from "lucide-react";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { EmptyState } from "@/app/_ui/empty-state";
import { List } from "@/app/_ui/list";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { Segments } from "@/app/_ui/segments";
import { capitalized } from "@/app/_ui/words";
import { may } from "@/lib/contracts/roles";
import { listDestinations } from "@/lib/features/outbox/list-destinations";
import { countItems, listItems } from "@/lib/features/outbox/read-items";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { ItemRow } from "./item-row";
import { UnknownAlert } from "./unknown-alert";

export const metadata = { title: "Outbox" };

const PATH = "/more/outbox";
const DESTINATIONS = `${PATH}/destinations`;
const VIEWS = {
  All: PATH,
  ...Object.fromEntries(
    ["queued", "unknown", "sent", "failed"].map((state) => [capitalized(state), withQuery(PATH, { state })]),
  ),
} as Record<string, string>;

export default async function OutboxPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const [page, { unknown }, destinations] = await Promise.all([
    listItems(me, query).catch(orBadQuery),
    countItems(me, {}),
    listDestinations(me, {}),
  ]);
  const view = capitalized(query.state?.toLowerCase() ?? "all");

  return (
    <Screen
      title="Outbox"
      back={BACK_TO_MORE}
      action={
        <ButtonLink size="small" href={DESTINATIONS}>
          Destinations
        </ButtonLink>
      }
    >
      <Segments name="Items" links={VIEWS} current={view} />
      {view !== "Unknown" && <UnknownAlert count={unknown} />}
      {"problem" in page ? (
        <ErrorBanner message={page.problem} />
      ) : page.items.length > 0 ? (
        <>
          <List>
            {page.items.map((item) => (
              <ItemRow key={item.id} item={item} mayDecide={may(me.role, "decide")} />
            ))}
          </List>
          {page.next_cursor && (
            <ButtonLink href={withQuery(PATH, { ...query, cursor: page.next_cursor })}>Older items</ButtonLink>
          )}
        </>
      ) : destinations.items.length > 0 ? (
        <EmptyState icon={Send} title="Nothing here">
          Items appear when an agent posts to <code>/v1/outbox</code> with a destination and a body.
        </EmptyState>
      ) : (
        <EmptyState
          icon={Send}
          title="Let Allstop do the sending"
          action={<ButtonLink href={DESTINATIONS}>Set up a destination</ButtonLink>}
        >
          Allstop keeps a service’s credential and sends for the agent, so a pause cannot be walked around.
        </EmptyState>
      )}
    </Screen>
  );
}
