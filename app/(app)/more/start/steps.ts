import type { FirstRun, Step } from "@/lib/contracts/first-run";
import { DRILL_LOOKS, DRILLS } from "../drills/drill-looks";

export const STEPS: Record<Step, { title: string; detail: string; href: string }> = {
  agent: { title: "Connect an agent", detail: "Add one, and run its snippet where it works.", href: "/agents" },
  address: {
    title: "Give the server a stable HTTPS address",
    detail: "A phone needs one to install the app and get alerts.",
    href: "/more/start/https",
  },
  installed: {
    title: "Install the app on your phone",
    detail: "Add that address to the home screen. This is ticked once you open it from there, signed in.",
    href: "/more/start/install",
  },
  phone: {
    title: "Pair your phone",
    detail: "Sign in on it with a pairing code from this device.",
    href: "/more/devices",
  },
  alerts: { title: "Allow alerts", detail: "In the app on your phone, under More › Alerts.", href: "/more/alerts" },
  drill: {
    title: "Run a drill",
    detail: "It pauses your agents for a moment. This is ticked once they all stop, and start again.",
    href: DRILLS,
  },
  push: { title: "Get an alert on your phone", detail: "Send a test, then tap it on the phone.", href: "/more/alerts" },
};

/** Takes the place of the drill step's own looks, once a drill has begun and until one has passed. */
export function drillSoFar({ id, status, note }: NonNullable<FirstRun["last_drill"]>) {
  const { icon, tone } = DRILL_LOOKS[status];
  const detail = {
    running: "One is running. This is ticked if it passes.",
    passed: "Done",
    failed: "The last one failed. Its report names each agent at fault. Fix them, then run another.",
    inconclusive: "The last one tested nothing, because no agent was running. Start one, then run another.",
    interrupted: `The last one ended early. ${note ?? ""} Run another.`,
  }[status];
  return { icon, tone, detail, href: status === "running" || status === "failed" ? `${DRILLS}/${id}` : DRILLS };
}

export function progressOf({ steps }: FirstRun) {
  const all = Object.keys(STEPS) as Step[];
  const left = all.filter((step) => !steps[step]);
  return { all, next: left[0], tally: `${all.length - left.length} of ${all.length} done` };
}
