import { z } from "zod";
import { drillSummary } from "./drills";

/** The steps of the checklist, in order, and whether each is done. */
const steps = z.object({
  agent: z.boolean(),
  address: z.boolean(),
  installed: z.boolean(),
  phone: z.boolean(),
  alerts: z.boolean(),
  drill: z.boolean(),
  push: z.boolean(),
});

export const firstRun = z.object({
  steps,
  /** Whether the person has taken it off their Switch screen. */
  hidden: z.boolean(),
  /** Why a phone cannot get pushes from the server's address. */
  address_problem: z.string().optional(),
  /** The newest drill, while that step is not done. */
  last_drill: drillSummary.pick({ id: true, status: true, note: true }).optional(),
});
export type FirstRun = z.output<typeof firstRun>;
export type Step = keyof FirstRun["steps"];

const THIS_MACHINE = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

/** Why a phone that opens Allstop at `origin` could not get pushes, or keep getting them. */
export function addressProblem(origin: string): string | undefined {
  const { protocol, hostname } = new URL(origin);
  if (THIS_MACHINE.test(hostname)) return `${origin} can be opened only on the server’s own machine.`;
  if (protocol !== "https:") return `${origin} is plain HTTP, and browsers allow push only over HTTPS.`;
  if (hostname.endsWith(".trycloudflare.com"))
    return `${origin} changes each time its tunnel starts, which cuts off the installed app.`;
}
