"use client";

import { BellOff } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Link } from "@/app/_ui/link";
import { useDeviceAlerts } from "./use-device-alerts";

/** Small enough to stand beside a title, where appearing late moves nothing. */
export function AlertsOffLink() {
  const [alerts] = useDeviceAlerts();
  if (!alerts || alerts.state === "on") return null;
  return (
    <Link href="/more/alerts" className="flex min-h-11 rounded-xl items-center">
      <Badge label="Alerts are off" tone="warn" icon={BellOff} />
      <span className="sr-only"> on this device</span>
    </Link>
  );
}
