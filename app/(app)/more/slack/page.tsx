import { MessageSquare } from "lucide-react";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { EmptyState } from "@/app/_ui/empty-state";
import { List, Row, Section } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { may } from "@/lib/contracts/roles";
import type { SlackLink } from "@/lib/contracts/slack";
import { listLinks } from "@/lib/features/slack/list-links";
import { readSlack } from "@/lib/features/slack/read-slack";
import { readSlackManifest } from "@/lib/features/slack/read-slack-manifest";
import { signedIn } from "@/lib/http/page-session";
import { runtime } from "@/lib/platform/runtime";
import { BACK_TO_MORE } from "../back";
import { ConnectionRows, SetUp } from "./connection";
import { LinkButton } from "./link-button";

export const metadata = { title: "Slack" };

const LinkList = ({ links }: { links: SlackLink[] }) => (
  <List>
    {links.map(({ id, email, slack_name, slack_user_id }) => (
      <Row
        key={id}
        title={<Visible text={`@${slack_name}`} />}
        detail={`${slack_user_id}, as ${email}`}
        trailing={
          <ConfirmButton
            label="Unlink"
            size="small"
            title="Unlink this Slack account?"
            description="Its commands and clicks are refused from then on."
            confirm="Unlink"
            request={["DELETE", `/v1/slack/links/${id}`]}
          />
        }
      />
    ))}
  </List>
);

export default async function SlackPage() {
  const me = await signedIn();
  const [slack, { items: links }] = await Promise.all([readSlack(me, {}), listLinks(me, {})]);
  const [mine, others] = [links.filter(({ id }) => id === me.id), links.filter(({ id }) => id !== me.id)];
  const isAdmin = may(me.role, "manage_people");
  return (
    <Screen title="Slack" back={BACK_TO_MORE} subtitle="Pause with /pause-all, and hear of held calls in a channel.">
      {slack.connected ? (
        <>
          <Section title="Your account" footer="In Slack you have the same role as here.">
            {mine.length > 0 ? (
              <LinkList links={mine} />
            ) : (
              <EmptyState icon={MessageSquare} title="Not linked yet" action={<LinkButton />}>
                Until you link your Slack account, Allstop refuses its commands.
              </EmptyState>
            )}
          </Section>
          {others.length > 0 && (
            <Section title="Other linked accounts">
              <LinkList links={others} />
            </Section>
          )}
          {isAdmin && <ConnectionRows {...slack} />}
        </>
      ) : isAdmin ? (
        <SetUp manifest={JSON.stringify(await readSlackManifest(me, {}))} url={runtime().config.url} />
      ) : (
        <EmptyState icon={MessageSquare} title="Slack is not set up">
          Ask an owner or an admin to open this screen.
        </EmptyState>
      )}
    </Screen>
  );
}
