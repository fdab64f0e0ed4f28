import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { setUpTeam } from "../../lib/testing/client.ts";
import { emptyStore } from "../../lib/testing/database.ts";
import { freePort } from "../../lib/testing/outside.ts";
import { startServer } from "../../lib/testing/server-process.ts";
import { startPostgres } from "../../scripts/postgres.mjs";

const cleanups = [];

export const afterwards = (cleanup) => cleanups.push(cleanup);

export async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()();
}

/** The variables that load the probe into a Node process, and the way to ask it. */
export async function newProbe() {
  const port = await freePort();
  const probe = pathToFileURL(resolve("bench/support/probe.mjs"));
  return {
    env: { PROBE_PORT: `${port}`, NODE_OPTIONS: `--expose-gc --import ${probe}` },
    usage: async (when = "now") => (await fetch(`http://127.0.0.1:${port}/${when}`)).json(),
  };
}

export async function startMeasured(env, entry) {
  const probe = await newProbe();
  const server = await startServer({ ...env, ...probe.env }, { entry });
  afterwards(() => server.stop("SIGKILL"));
  // The first page waits for Next to start, which would otherwise be counted against the first requests.
  await fetch(`${server.origin}/offline`);
  return { ...server, usage: probe.usage };
}

export const startBare = () => startMeasured({}, "bench/support/bare.mjs");

let cluster;

/** The address of a throwaway cluster, or undefined where PostgreSQL is not installed. */
export async function postgres() {
  cluster ??= startPostgres();
  return (await cluster)?.url;
}

/** The production server on an empty store, with an owner. */
export async function startAllstop({ cluster = "", env: more } = {}) {
  const store = await emptyStore(cluster);
  afterwards(store.remove);
  const env = { ...store.env, ...more };
  const server = await startMeasured(env);
  return { ...server, ...(await setUpTeam(server.origin, "code")), env };
}

/** An agent that the automatic brake leaves alone, however hard it is driven. */
export async function tirelessAgent(app, fields) {
  const agent = await app.agent(fields);
  await app.owner.patch(`/v1/agents/${agent.slug}/brake`, { repeats: null, held_per_hour: null });
  return agent;
}
