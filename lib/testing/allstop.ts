// Allstop inside the test's own process, so that a test can move its clock. It serves every route handler, but no page.
import { createServer } from "node:http";
import { afterAll, afterEach } from "vitest";
import { endLongPolls, wakeEveryone } from "@/lib/platform/change-feed";
import { clock } from "@/lib/platform/clock";
import { readConfig } from "@/lib/platform/config";
import { openRuntime } from "@/lib/platform/open-runtime";
import { startBackground } from "@/lib/server/background";
import { fastLane } from "@/lib/server/fast-lane";
import { setUpTeam } from "./client";
import { emptyStore } from "./database";
import { listenOnLoopback, startOutside } from "./outside";

const modules = import.meta.glob(["/app/**/route.ts", "!/app/api/auth/**"], { eager: true });

/** Route modules by their folder under app/. */
export const routes = Object.fromEntries(
  Object.entries(modules)
    .map(([file, handlers]) => [file.slice("/app".length, -"/route.ts".length), handlers])
    .filter(([path]) => !path.includes("...")),
);

/** Once in a test file, at its top. A hold on everything is lifted after each test. */
export async function startAllstop(env = {}) {
  const [store, outside] = await Promise.all([emptyStore(), startOutside()]);
  const serve = fastLane(routes);
  const server = createServer((request, response) => serve(request, response) || response.writeHead(404).end());
  const { port, origin } = await listenOnLoopback(server);
  const settings = { PORT: `${port}`, ALLSTOP_SETUP_CODE: "code", ALLSTOP_PUSH_ORIGINS: outside.origin };
  const closeRuntime = await openRuntime(
    readConfig({ ALLSTOP_LOG_LEVEL: process.env.TEST_LOG ?? "silent", ...store.env, ...settings, ...env }),
  );
  const background = await startBackground();
  const app = await setUpTeam(origin, "code");

  afterEach(() => app.flip("resume"));
  afterAll(async () => {
    endLongPolls();
    server.closeAllConnections();
    server.close();
    outside.close();
    await background.stop();
    await closeRuntime();
    await store.remove();
  });

  return {
    ...app,
    outside,
    /** Moves the server's clock on, and lets background work notice. */
    skip(seconds) {
      clock.offset += seconds * 1000;
      wakeEveryone();
    },
  };
}
