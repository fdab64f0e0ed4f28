import { useEffect, useState } from "react";
import { type DeviceAlerts, deviceAlerts } from "./device-alerts";

/** Undefined until this start's check has ended. */
export function useDeviceAlerts() {
  const [alerts, setAlerts] = useState<DeviceAlerts>();
  useEffect(() => void deviceAlerts().then(setAlerts), []);
  return [alerts, setAlerts] as const;
}
