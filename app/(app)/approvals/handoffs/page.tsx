import { Headset } from "lucide-react";
import { ErrorBanner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { EmptyState } from "@/app/_ui/empty-state";
import { List, Row } from "@/app/_ui/list";
import { type QueryProps, readQuery, withQuery } from "@/app/_ui/query";
import { orBadQuery } from "@/app/_ui/refusals";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { listHandoffs } from "@/lib/features/handoffs/read-handoffs";
import { signedIn } from "@/lib/http/page-session";
import { InboxTabs } from "../inbox-tabs";
import { Progress, reasonWords } from "./progress";

export const metadata = { title: "Hand-offs" };

const PATH = "/approvals/handoffs";

export default async function HandoffsPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const page = await listHandoffs(me, { ...query, status: query.status ?? "open" }).catch(orBadQuery);
  const showsClosed = query.status === "closed";

  return (
    <Screen title="Approvals">
      <InboxTabs current="Hand-offs" />
      {"problem" in page ? (
        <ErrorBanner message={page.problem} />
      ) : page.items.length ? (
        <>
          <List>
            {page.items.map((handoff) => (
              <Row
                key={handoff.id}
                href={`${PATH}/${handoff.id}`}
                title={reasonWords(handoff)}
                detail={
                  <>
                    {handoff.agent} · <Visible text={handoff.session_id} />
                    <Progress handoff={handoff} />
                  </>
                }
              />
            ))}
          </List>
          {page.next_cursor && (
            <ButtonLink href={withQuery(PATH, { ...query, cursor: page.next_cursor })}>Older hand-offs</ButtonLink>
          )}
        </>
      ) : (
        <EmptyState icon={Headset} title={showsClosed ? "None has been closed yet" : "Nobody needs a person"}>
          Have an agent post its conversations to /v1/guard/input and /output. One appears here when its user asks for a
          person, gets angry or keeps failing.
        </EmptyState>
      )}
      <ButtonLink variant="quiet" href={showsClosed ? PATH : `${PATH}?status=closed`}>
        {showsClosed ? "Show open hand-offs" : "Show closed hand-offs"}
      </ButtonLink>
    </Screen>
  );
}
