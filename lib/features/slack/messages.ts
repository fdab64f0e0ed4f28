// Slack's markup cannot be escaped whole, so whatever an agent or a person wrote goes only into plain_text.
import { type JsonObject, toSeconds } from "@/lib/contracts/fields";
import { shorten, visibleText } from "@/lib/contracts/visible-text";
import { utcTime } from "@/lib/platform/clock";
import { linkTo } from "@/lib/platform/runtime";
import type { Alert } from "../alerts/alert";

const MOST_CHARACTERS = 3000;

/** Slack may show these as the characters that they stand for, and then a call would not read as it runs. */
const ENTITY = /&(amp|lt|gt);/;

const plain = (text: string) => ({
  type: "plain_text",
  text: shorten(visibleText(text), MOST_CHARACTERS),
  emoji: false,
});

const section = (text: string) => ({ type: "section", text: plain(text) });

const footer = (markup: string) => ({ type: "context", elements: [{ type: "mrkdwn", text: markup }] });

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** In each reader's own time zone. */
const timeOf = (at: number) => `<!date^${toSeconds(at)}^{date_short_pretty} at {time_secs}|${utcTime(at)}>`;

const link = (path: string, label: string) => `<${escaped(linkTo(path))}|${label}>`;

/** `text` is what a notification shows. */
const message = (text: string, blocks: JsonObject[]) => ({
  text: escaped(shorten(visibleText(text), 500)),
  mrkdwn: false,
  unfurl_links: false,
  blocks,
});
export type Message = ReturnType<typeof message>;

export function plainMessage(text: string, { at, path = "/" }: { at?: number; path?: string } = {}): Message {
  return message(text, [
    section(text),
    footer([at && timeOf(at), link(path, "Open Allstop")].filter(Boolean).join(" · ")),
  ]);
}

/** As on a phone's notification: Deny is always there, and Approve only when the message shows the whole call. */
export function heldCallMessage({ title, body, path, call }: Alert): Message {
  const blocks = [section(title), section(body), footer(link(path, call ? "Open the card" : "Open the inbox"))];
  if (!call) return message(title, blocks);

  const button = (action_id: string, label: string, style: string) => ({
    type: "button",
    action_id,
    text: plain(label),
    style,
    value: `${call.id} ${call.revision}`,
  });
  const elements = [button("reject", "Deny", "danger")];
  if (call.approvable && !ENTITY.test(title + body)) elements.push(button("approve", "Approve", "primary"));
  return message("A call is waiting for approval.", [...blocks, { type: "actions", elements }]);
}
