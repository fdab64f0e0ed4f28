// Two real servers on one PostgreSQL database.
import { afterAll, afterEach } from "vitest";
import { client, setUpTeam, team } from "./client";
import { emptyStore } from "./database";
import { startOutside } from "./outside";
import { startRelay } from "./relay";
import { startServer } from "./server-process";

/** Longer than an approval lives, so that any use of the second node's own clock shows. */
const SKEW_MS = 40 * 60_000;
const wrongClock = encodeURIComponent(`const real = Date.now; Date.now = () => real() + ${SKEW_MS};`);

/** Once in a test file, at its top. `b` has a wrong clock, and reaches the database through `relay`. */
export async function startTwoNodes() {
  const [store, outside] = await Promise.all([emptyStore(), startOutside()]);
  const env = { ...store.env, ALLSTOP_PUSH_ORIGINS: outside.origin };
  const relay = await startRelay(env.DATABASE_URL);
  const servers = await Promise.all([
    startServer(env),
    startServer({
      ...env,
      DATABASE_URL: `${relay.url}?application_name=b`,
      NODE_OPTIONS: `--import=data:text/javascript,${wrongClock}`,
    }),
  ]);
  const { owner } = await setUpTeam(servers[0].origin, "code");
  const [a, b] = servers.map((server) => ({
    ...team(server.origin, owner.token),
    server,
    outside,
    /** The same caller, talking to this node. */
    as: ({ token }) => client(server.origin, token),
  }));
  // Its pages have started once this answers.
  await b.owner.get("/v1/switch");

  afterEach(() => a.flip("resume"));
  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop("SIGKILL")));
    relay.close();
    outside.close();
    await store.remove();
  });
  return { a, b, relay, env };
}
