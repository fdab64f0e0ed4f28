import { subscribe } from "./subscribe";

/** Whether this device gets pushes and, if not, why. */
export type DeviceAlerts =
  | { state: "on" | "off" | "blocked" | "insecure" | "not_installed" | "unsupported" }
  | { state: "failed"; problem: string };

const TURNED_OFF = "allstop.alerts-off";
const DEADLINE_MS = 20_000;

let latest: Promise<DeviceAlerts> | undefined;

function obstacle(): DeviceAlerts | undefined {
  if (!isSecureContext) return { state: "insecure" };
  // Only Apple's browsers have `standalone`, and on iOS only an installed app has notifications.
  if (!("Notification" in window) && "standalone" in navigator && !navigator.standalone)
    return { state: "not_installed" };
  if (!("Notification" in window && "PushManager" in window && "serviceWorker" in navigator))
    return { state: "unsupported" };
  if (Notification.permission === "denied") return { state: "blocked" };
  if (Notification.permission === "default" || localStorage.getItem(TURNED_OFF)) return { state: "off" };
}

async function sync(): Promise<DeviceAlerts> {
  const found = obstacle();
  if (found) return found;
  // A browser that cannot reach its push service may never answer.
  const silence = new Promise((_, reject) =>
    setTimeout(reject, DEADLINE_MS, new Error("The browser's push service did not answer.")),
  );
  return Promise.race([navigator.serviceWorker.ready.then(({ pushManager }) => subscribe(pushManager)), silence]).then(
    () => ({ state: "on" }),
    (error: Error) => ({ state: "failed", problem: error.message }),
  );
}

/** Repairs the subscription once for each start of the app, since iOS drops one without telling anybody. */
export function deviceAlerts() {
  latest ??= sync();
  return latest;
}

export function repairAlerts() {
  latest = sync();
  return latest;
}

/** Browsers ask for permission only during a tap. */
export async function turnAlertsOn() {
  await Notification.requestPermission();
  localStorage.removeItem(TURNED_OFF);
  return repairAlerts();
}

export async function turnAlertsOff() {
  localStorage.setItem(TURNED_OFF, "yes");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
  return repairAlerts();
}
