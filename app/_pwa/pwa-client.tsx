"use client";

import { useEffect } from "react";
import { dropOldDrafts } from "@/app/_session/saved-drafts";
import { setBadge } from "./badge";
import { deviceAlerts } from "./device-alerts";
import { keepFocus } from "./keep-focus";
import { reportInstalled } from "./report-installed";

async function startWorker() {
  await navigator.serviceWorker.register("/sw.js");
  (await navigator.serviceWorker.ready).active?.postMessage("started");
  await deviceAlerts();
}

async function closeCallNotifications() {
  const registration = await navigator.serviceWorker.ready;
  for (const notification of (await registration.getNotifications?.()) ?? []) {
    if (notification.data?.call || notification.data?.call_ids) notification.close();
  }
}

/** Keeps the service worker, the push subscription, the icon's badge, saved edits and the focus in step with the app. */
export function PwaClient({ waiting }: { waiting: number }) {
  useEffect(() => {
    if ("serviceWorker" in navigator) startWorker();
    dropOldDrafts();
    reportInstalled();
  }, []);

  useEffect(keepFocus, []);

  useEffect(() => {
    setBadge(waiting);
    if (waiting === 0 && "serviceWorker" in navigator) closeCallNotifications();
  }, [waiting]);

  return null;
}
