import { History } from "lucide-react";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { CallRow } from "@/app/_ui/call-row";
import { EmptyState } from "@/app/_ui/empty-state";
import { Filters } from "@/app/_ui/filters";
import { List } from "@/app/_ui/list";
import { NoMatch } from "@/app/_ui/no-match";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { listCalls } from "@/lib/features/calls/list-calls";
import { readSwitch } from "@/lib/features/switch/read-switch";
import { signedIn } from "@/lib/http/page-session";
import { DecidedBy } from "../decided-by";
import { InboxTabs } from "../inbox-tabs";

export const metadata = { title: "History" };

const PATH = "/approvals/history";

const OUTCOMES = [
  { value: "", label: "Any result" },
  { value: "pending", label: "Still waiting" },
  { value: "approved", label: "Approved, no result" },
  { value: "executed", label: "Done" },
  { value: "execute_failed", label: "Failed" },
  { value: "rejected", label: "Denied or refused" },
  { value: "expired", label: "Expired or withdrawn" },
];

export default async function HistoryPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const [page, { agents }] = await Promise.all([
    listCalls(me, { ...query, status: query.status ?? "closed" }).catch(orBadQuery),
    readSwitch(me, {}),
  ]);
  const slugs = agents.map(({ slug }) => ({ value: slug, label: slug }));

  return (
    <Screen title="Approvals">
      <InboxTabs current="History" />
      <Filters
        path={PATH}
        query={query}
        placeholder="Search calls"
        pickers={[
          { name: "status", label: "Outcome", options: OUTCOMES },
          { name: "agent", label: "Agent", options: [{ value: "", label: "Any agent" }, ...slugs] },
        ]}
      />
      {"problem" in page ? (
        <ErrorBanner message={page.problem} />
      ) : page.items.length ? (
        <>
          <List>
            {page.items.map((call) => (
              <CallRow key={call.id} call={call} note={call.decision && <DecidedBy decision={call.decision} />} />
            ))}
          </List>
          {page.next_cursor && (
            <ButtonLink href={withQuery(PATH, { ...query, cursor: page.next_cursor })}>Older calls</ButtonLink>
          )}
        </>
      ) : Object.values(query).some(Boolean) ? (
        <NoMatch title="No call matches" path={PATH} />
      ) : (
        <EmptyState icon={History} title="Nothing has been decided yet">
          Approve or deny a waiting call, and it is kept here with who decided.
        </EmptyState>
      )}
    </Screen>
  );
}
