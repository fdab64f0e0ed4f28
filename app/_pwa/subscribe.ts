// Shared with the service worker, so it may use nothing of a window.
import type { PushStatus } from "../../lib/contracts/alerts";

async function ask(path: string, init?: RequestInit) {
  const response = await fetch(`/v1/push${path}`, init);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/** Makes sure that the browser has a live subscription and that the server knows it. */
export async function subscribe(pushManager: PushManager) {
  const { public_key, subscriptions }: PushStatus = await ask("");
  const options = { userVisibleOnly: true, applicationServerKey: public_key };
  const drop = async () => (await pushManager.getSubscription())?.unsubscribe();
  // The server forgets a subscription that its push service called dead, while the browser may still hold it.
  if (!subscriptions.some((known) => known.current)) await drop();
  const subscription = await pushManager.subscribe(options).catch(async (error: Error) => {
    // It was made for other server keys.
    if (error.name !== "InvalidStateError") throw error;
    await drop();
    return pushManager.subscribe(options);
  });
  await ask("/subscriptions", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(subscription),
  });
}
