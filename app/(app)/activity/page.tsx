import { CallChart } from "@/app/_chart/call-chart";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { Filters } from "@/app/_ui/filters";
import { List } from "@/app/_ui/list";
import { NoMatch } from "@/app/_ui/no-match";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { toSeconds } from "@/lib/contracts/fields";
import { listAudit } from "@/lib/features/audit/list-audit";
import { listPeople } from "@/lib/features/people/list-people";
import { signedIn } from "@/lib/http/page-session";
import { DAY, now } from "@/lib/platform/clock";
import { EntryRow } from "./entry-row";
import { EVENT_GROUPS } from "./event-groups";
import { ExportButton } from "./export-button";
import { VerifyButton } from "./verify-button";

export const metadata = { title: "Activity" };

const PATH = "/activity";

const EVENTS = [
  { value: "", label: "Any event" },
  ...Object.entries(EVENT_GROUPS).map(([value, { label }]) => ({ value, label })),
];

const PERIODS = [
  { value: "", label: "Any time" },
  { value: "1", label: "Last 24 hours" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
  { value: "365", label: "Last year" },
];

export default async function ActivityPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const { days, cursor, ...given } = query;
  const filter = { ...given, since: days ? toSeconds(now() - Number(days) * DAY) : given.since };
  const [page, people] = await Promise.all([
    days && !(Number(days) > 0)
      ? { problem: "The period in the address is not a number of days. Choose one above." }
      : listAudit(me, { ...filter, cursor }).catch(orBadQuery),
    listPeople(me, {}),
  ]);
  const emails = people.items.map(({ email }) => ({ value: email, label: email }));

  return (
    <Screen
      title="Activity"
      action={
        <div className="flex flex-wrap gap-2">
          <VerifyButton />
          <ExportButton filter={filter} />
        </div>
      }
    >
      <div data-wide className="flex flex-col gap-6 lg:flex-row-reverse">
        <div className="empty:hidden lg:w-[20rem]">{!Object.values(query).some(Boolean) && <CallChart />}</div>
        <div className="flex min-w-0 flex-1 flex-col gap-6 lg:pt-2">
          <Filters
            path={PATH}
            query={query}
            placeholder="Search the log"
            pickers={[
              { name: "event", label: "Event", options: EVENTS },
              { name: "actor", label: "Person", options: [{ value: "", label: "Anyone" }, ...emails] },
              { name: "days", label: "Period", options: PERIODS },
            ]}
          />
          {"problem" in page ? (
            <ErrorBanner message={page.problem} />
          ) : page.items.length ? (
            <>
              <List>
                {page.items.map((entry) => (
                  <EntryRow key={entry.seq} entry={entry} />
                ))}
              </List>
              {page.next_cursor && (
                <ButtonLink href={withQuery(PATH, { ...query, cursor: page.next_cursor })}>Older entries</ButtonLink>
              )}
            </>
          ) : (
            <NoMatch title="No entry matches" path={PATH} />
          )}
        </div>
      </div>
    </Screen>
  );
}
