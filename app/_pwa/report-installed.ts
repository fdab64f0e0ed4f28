import { api } from "@/app/_ui/api";

// On iOS the media query may say "fullscreen", so Apple's own flag is asked too.
const isInstalled = () =>
  matchMedia("(display-mode: standalone)").matches || ("standalone" in navigator && navigator.standalone === true);

/** Only the browser knows that it was opened from the home screen. After a failure the next start tells the server. */
export function reportInstalled() {
  if (isInstalled()) api("POST", "/v1/first-run/installed").catch(() => undefined);
}
