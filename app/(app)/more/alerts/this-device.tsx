"use client";

import { BellOff, BellRing } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { type DeviceAlerts, repairAlerts, turnAlertsOff, turnAlertsOn } from "@/app/_pwa/device-alerts";
import { useDeviceAlerts } from "@/app/_pwa/use-device-alerts";
import { api } from "@/app/_ui/api";
import { Banner, ErrorBanner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";
import { useRequest } from "@/app/_ui/use-request";

function explain(alerts: DeviceAlerts): string {
  switch (alerts.state) {
    case "on":
      return "Held calls, holds and silent agents are pushed to it.";
    case "off":
      return "You will not hear of a waiting call unless Allstop is open.";
    case "insecure":
      return `Push cannot work from ${location.origin}, because browsers allow it only over HTTPS. Give the server a stable HTTPS address, set ALLSTOP_URL to it, and open Allstop there.`;
    case "not_installed":
      return "An iPhone or iPad gets alerts only in an app on its Home Screen. The steps are below.";
    case "unsupported":
      return "This browser has no web push. Use Chrome, Edge, Firefox or Safari, outside a private window.";
    case "blocked":
      return "Notifications from Allstop are blocked. Allow them in the settings of the browser or the phone, then try again.";
    case "failed":
      return `It could not subscribe: ${alerts.problem}`;
  }
}

export function ThisDevice({ subscriptionIds }: { subscriptionIds: string[] }) {
  const router = useRouter();
  const [alerts, setAlerts] = useDeviceAlerts();
  const { run, pending, error } = useRequest();

  // Either the list was read before this start's repair ended, or the push service has since called the device dead.
  const isUnlisted = alerts?.state === "on" && !subscriptionIds.length;
  useEffect(() => {
    if (isUnlisted) repairAlerts().then(setAlerts).then(router.refresh);
  }, [isUnlisted, router, setAlerts]);

  if (!alerts || isUnlisted) return <Banner tone="plain" title="Checking this device…" />;

  async function turnOff() {
    setAlerts(await turnAlertsOff());
    await Promise.all(subscriptionIds.map((id) => api("DELETE", `/v1/push/subscriptions/${id}`)));
  }

  const isOn = alerts.state === "on";
  return (
    <div className="flex flex-col gap-3">
      <Banner
        role="status"
        tone={isOn ? "go" : "warn"}
        icon={isOn ? BellRing : BellOff}
        title={`Alerts are ${isOn ? "on" : "off"} for this device`}
      >
        {explain(alerts)}
      </Banner>
      <ErrorBanner message={error} />
      {["on", "off", "blocked", "failed"].includes(alerts.state) && (
        <Button
          variant={isOn ? "secondary" : "primary"}
          pending={pending}
          onClick={() => run(isOn ? turnOff : () => turnAlertsOn().then(setAlerts))}
        >
          Turn alerts {isOn ? "off" : "on"}
        </Button>
      )}
    </div>
  );
}
