import { onTestFinished } from "vitest";
import { eventually } from "@/lib/testing/client";
import { Allstop } from "../src/index";

/** A new agent with an SDK client, which is closed when the test ends. */
export async function connect(app, options = {}) {
  const agent = await app.agent();
  const lines = [];
  const another = (more = {}) => {
    const settings = { url: app.origin, key: agent.token, log: (line) => lines.push(line), ...options, ...more };
    const allstop = new Allstop(settings);
    onTestFinished(() => allstop.close());
    return allstop;
  };
  const calls = async (query = "") => (await app.owner.get(`/v1/actions?agent=${agent.slug}${query}`)).items;
  const roll = async () => (await app.owner.get(`/v1/roll-call?agent=${agent.slug}`)).instances;
  return {
    agent,
    allstop: another(),
    another,
    lines,
    calls,
    roll,
    card: () => eventually(async () => (await calls("&status=pending"))[0]),
    rollSays: (status) => eventually(async () => (await roll()).map((entry) => entry.status).join() === status),
    allow: (tool) => agent.rule(tool, "allow", { reversibility: "reversible" }),
    flip: (verb) => app.flip(verb, { agent: agent.slug }),
  };
}

/** Its result or its error, so that a rejection can wait until the test looks at it. */
export const outcome = (promise) => promise.catch((error) => error);
