import { setBadge } from "../app/_pwa/badge";
import type { PushData, PushMessage } from "../lib/contracts/alerts";
import { type Notice, notify } from "./notify";

const UNREADABLE: Notice = {
  title: "Allstop needs you",
  body: "An alert arrived that could not be read. Open Allstop to see what changed.",
  tag: "unreadable",
  data: { path: "/" },
};

function buttonsFor({ call }: PushData): Notice["actions"] {
  if (!call) return [];
  const deny = { action: "reject", title: "Deny" } as const;
  return call.approvable ? [deny, { action: "approve", title: "Approve" }] : [deny];
}

/** Always shows something, in front or not: iOS ends a subscription whose pushes show nothing. */
export async function showPush(payload: PushMessageData | null) {
  try {
    const { notification, app_badge }: PushMessage = JSON.parse(payload?.text() ?? "");
    const { title, body, tag, data } = notification;
    await notify({ title, body, tag, data, actions: buttonsFor(data) });
    if (app_badge !== undefined) await setBadge(app_badge);
  } catch {
    await notify(UNREADABLE);
  }
}
