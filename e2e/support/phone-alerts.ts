import { expect, type Page } from "@playwright/test";
import { eventually } from "../../lib/testing/client";

/**
 * A browser subscribes through its vendor's push service, which a test must not need. This stands in for that one
 * step, and hands out `subscription`. The service worker and its notifications are the real ones.
 */
function standInForSubscribing(subscription: PushSubscriptionJSON) {
  const KEY = "test.subscribed";
  const handle = { toJSON: () => subscription, unsubscribe: async () => localStorage.removeItem(KEY) };
  PushManager.prototype.getSubscription = async () => (localStorage.getItem(KEY) ? handle : null);
  PushManager.prototype.subscribe = async () => {
    localStorage.setItem(KEY, "yes");
    return handle;
  };
}

/** Allows notifications in `page`, which is signed in, and leaves it on the Alerts screen. */
export async function turnOnAlerts(page: Page, outside) {
  const { path, subscription, pushes } = outside.phone();
  const context = page.context();
  await context.addInitScript(standInForSubscribing, subscription);
  await context.grantPermissions(["notifications"]);
  await page.goto("/more/alerts");
  await expect(page.getByText("Alerts are on for this device")).toBeVisible();

  const devTools = await context.newCDPSession(page);
  const registered = new Promise((resolve) => devTools.once("ServiceWorker.workerRegistrationUpdated", resolve));
  await devTools.send("ServiceWorker.enable");
  const [{ registrationId, scopeURL }] = (await registered).registrations;
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));

  const shown = () =>
    worker.evaluate(async () =>
      (await registration.getNotifications()).map(({ title, body, data, actions }) => ({
        title,
        body,
        path: data.path,
        buttons: actions.map((action) => action.title),
      })),
    );

  return {
    shown,
    /** Waits for a push that holds `words` to reach the push service, and gives its `text` and `headers`. */
    pushAbout: (words: string) => eventually(() => pushes().find(({ text }) => text.includes(words))),
    /** How the push service answers from now on. */
    answerPushes: (status: number, body = "") =>
      outside.answer(path, (response) => response.writeHead(status).end(body)),
    /** Hands a decrypted push to the service worker, and resolves to the notification that it shows. */
    async deliver(data: string) {
      await worker.evaluate(() => {
        const show = ServiceWorkerRegistration.prototype.showNotification;
        self.nextShown = new Promise((resolve) => {
          registration.showNotification = (title, options) =>
            show.call(registration, title, options).then(() => resolve(title));
        });
      });
      await devTools.send("ServiceWorker.deliverPushMessage", {
        origin: new URL(scopeURL).origin,
        registrationId,
        data,
      });
      const title = await worker.evaluate(() => self.nextShown);
      return (await shown()).findLast((notification) => notification.title === title);
    },
    /** Taps the notification that leads to `path`, or one of its buttons, and waits for what that sets off. */
    tap: (path: string, button?: string) =>
      worker.evaluate(
        async ([path, button]) => {
          const notification = (await registration.getNotifications()).find(({ data }) => data.path === path);
          const action = button ? notification.actions.find(({ title }) => title === button).action : "";
          const event = new NotificationEvent("notificationclick", { notification, action });
          // Only the browser's own events may be extended.
          await new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
        },
        [path, button],
      ),
  };
}
