import { subscribe } from "../app/_pwa/subscribe";
import { answerTap } from "./answer-tap";
import { keepOfflinePage, offlineAsset, pageOrOffline } from "./offline";
import { showPush } from "./show-push";

declare const self: ServiceWorkerGlobalScope;

/** Static routing, which only some browsers have. */
interface InstallEvent extends ExtendableEvent {
  addRoutes?(rules: { condition: object; source: "network" }[]): Promise<void>;
}

self.addEventListener("install", (event: InstallEvent) => {
  self.skipWaiting();
  // A pause must not wait for this worker to wake.
  const routed = event.addRoutes?.([{ condition: { requestMethod: "POST" }, source: "network" }]);
  // Alerts matter more than the offline page, which the next start of the app fetches again.
  event.waitUntil(Promise.allSettled([routed, keepOfflinePage()]));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([self.clients.claim(), self.registration.navigationPreload?.enable()]));
});

self.addEventListener("message", (event) => {
  if (event.data === "started") event.waitUntil(keepOfflinePage());
});

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(pageOrOffline(event));
  else if (new URL(url).pathname.startsWith("/_next/static/")) event.respondWith(offlineAsset(event.request));
});

self.addEventListener("push", (event) => event.waitUntil(showPush(event.data)));
self.addEventListener("notificationclick", (event) => event.waitUntil(answerTap(event.notification, event.action)));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribe(self.registration.pushManager)));
