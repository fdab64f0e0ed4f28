import { Smartphone, TriangleAlert } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Banner } from "@/app/_ui/banner";
import { List, Row, Section } from "@/app/_ui/list";
import { type QueryProps, readQuery } from "@/app/_ui/query";
import { Screen } from "@/app/_ui/screen";
import { TimeAgo } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { Subscription } from "@/lib/contracts/alerts";
import { may } from "@/lib/contracts/roles";
import { readPushStatus } from "@/lib/features/alerts/read-push-status";
import { signedIn } from "@/lib/http/page-session";
import { BACK_TO_MORE } from "../back";
import { failureWords } from "./failure-words";
import { InstallGuide } from "./install-guide";
import { TestButton } from "./test-button";
import { TestOpened } from "./test-opened";
import { ThisDevice } from "./this-device";

export const metadata = { title: "Alerts" };

function DeviceRow({ device, current, last_result: last, test_opened_at }: Subscription) {
  const hasFailed = last?.accepted === false;
  return (
    <Row
      icon={hasFailed ? TriangleAlert : Smartphone}
      tone={hasFailed ? "danger" : "plain"}
      title={
        <>
          <Visible text={device} /> {current && <Badge label="This device" tone="info" />}
        </>
      }
      detail={
        last ? (
          <>
            {hasFailed ? "Failed" : "Accepted by the push service"} <TimeAgo at={last.at} />
            {test_opened_at && (
              <p>
                A test was opened on it <TimeAgo at={test_opened_at} />
              </p>
            )}
            {hasFailed && (
              <p className="text-danger">
                <Visible text={failureWords(last.detail)} />
              </p>
            )}
          </>
        ) : (
          "Nothing sent yet"
        )
      }
    />
  );
}

export default async function AlertsPage(props: QueryProps) {
  const [me, query] = await Promise.all([signedIn(), readQuery(props)]);
  const { subscriptions, contact_problem } = await readPushStatus(me, {});
  return (
    <Screen title="Alerts" back={BACK_TO_MORE}>
      {query.test === "opened" && <TestOpened hasChecklist={may(me.role, "manage_agents")} />}
      {may(me.role, "decide") ? (
        <ThisDevice subscriptionIds={subscriptions.filter(({ current }) => current).map(({ id }) => id)} />
      ) : (
        <Banner tone="plain" title="Your role gets no alerts">
          They go to the people who may approve and deny calls.
        </Banner>
      )}
      {contact_problem && (
        <Banner tone="warn" title="Apple devices will get no alerts">
          {contact_problem}
        </Banner>
      )}
      {subscriptions.length > 0 && (
        <>
          <Section
            title="Your devices"
            footer="A push service says only that it took a message. To know that a phone shows it, send a test and tap it there."
          >
            <List>
              {subscriptions.map((subscription) => (
                <DeviceRow key={subscription.id} {...subscription} />
              ))}
            </List>
          </Section>
          <TestButton />
        </>
      )}
      <InstallGuide />
    </Screen>
  );
}
