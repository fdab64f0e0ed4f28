import type { PushData } from "../lib/contracts/alerts";

declare const self: ServiceWorkerGlobalScope;

export interface Notice {
  title: string;
  body: string;
  tag: string;
  data: PushData;
  actions?: { action: "reject" | "approve"; title: string }[];
  silent?: boolean;
}

export function notify({ title, ...notice }: Notice) {
  // Without `renotify`, a message that replaces one with the same tag arrives unheard.
  const options = { icon: "/icons/icon-192.png", badge: "/icons/badge-96.png", renotify: !notice.silent, ...notice };
  return self.registration.showNotification(title, options);
}
