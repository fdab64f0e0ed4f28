"use client";

import { BellOff, Hash, KeyRound, Trash2 } from "lucide-react";
import { api } from "@/app/_ui/api";
import { Banner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { Field, VERBATIM } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { List, Section } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import { ClockTime } from "@/app/_ui/time";
import type { SlackPost, SlackView } from "@/lib/contracts/slack";

const PATH = "/v1/slack";

const save = (fields: Record<string, string>) => api("PUT", PATH, fields);

const SecretField = () => (
  <Field
    label="Signing secret"
    name="signing_secret"
    type="password"
    autoComplete="new-password"
    required
    hint="In the Slack app, under Basic Information. It is stored encrypted and never shown again."
  />
);

const WebhookField = ({ required }: { required?: boolean }) => (
  <Field
    {...VERBATIM}
    label={required ? "Webhook address" : "Webhook address, to post held calls"}
    name="webhook_url"
    inputMode="url"
    autoComplete="off"
    required={required}
    placeholder="https://hooks.slack.com/services/…"
    hint="Under Incoming Webhooks. Everyone in its channel sees each held call’s arguments, whatever their role here."
  />
);

export function SetUp({ manifest, url }: { manifest: string; url: string }) {
  const create = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(manifest)}`;
  return (
    <>
      {!url.startsWith("https://") && (
        <Banner tone="warn" title="Slack cannot reach this address">
          It needs a public https address, and Allstop is at {url}. Set ALLSTOP_URL first.
        </Banner>
      )}
      <Section title="1. Create the app" footer="It opens Slack with the manifest filled in. Then install the app.">
        <ButtonLink href={create} target="_blank" rel="noreferrer" size="large">
          Create the app in Slack
        </ButtonLink>
      </Section>
      <Section title="2. Connect it">
        <Form submit="Connect" onSubmit={save}>
          <SecretField />
          <WebhookField />
        </Form>
      </Section>
    </>
  );
}

const LastPost = ({ ok, detail, at }: SlackPost) => (
  <Banner role="status" tone={ok ? "go" : "danger"} title={detail}>
    The last post, <ClockTime at={at} />
  </Banner>
);

export function ConnectionRows({ posts, last_post }: SlackView) {
  const removal = (submit: string, path: string) => (close: () => void) => (
    <Form submit={submit} variant="danger" onSubmit={() => api("DELETE", path)} onDone={close} />
  );
  return (
    <Section title="Connection">
      <List>
        <SheetRow icon={Hash} title="Channel" detail={posts ? "Held calls are posted" : "None"}>
          {(close) => (
            <Form submit="Save" onSubmit={save} onDone={close}>
              <WebhookField required />
            </Form>
          )}
        </SheetRow>
        <SheetRow icon={KeyRound} title="Change the signing secret" description="Linked accounts stay linked.">
          {(close) => (
            <Form submit="Save" onSubmit={save} onDone={close}>
              <SecretField />
            </Form>
          )}
        </SheetRow>
        {posts && (
          <SheetRow icon={BellOff} title="Stop posting" description="The commands go on working.">
            {removal("Stop posting", `${PATH}/channel`)}
          </SheetRow>
        )}
        <SheetRow
          icon={Trash2}
          tone="danger"
          title="Disconnect Slack"
          description="The secret, the channel and every linked account are forgotten. /pause-all stops working."
        >
          {removal("Disconnect", PATH)}
        </SheetRow>
      </List>
      {last_post && <LastPost {...last_post} />}
      {posts && <Form submit="Post a test message" variant="secondary" onSubmit={() => api("POST", `${PATH}/test`)} />}
    </Section>
  );
}
