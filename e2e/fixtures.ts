// Each test gets a production server with an empty database, and asks for what else it needs.
import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { setUpTeam } from "../lib/testing/client";
import { emptyStore } from "../lib/testing/database";
import { startOutside } from "../lib/testing/outside";
import { startServer } from "../lib/testing/server-process";
import { startNode } from "../lib/testing/start-node";
import { raiseViolations } from "./support/policy-violations";
import { printed } from "./support/printed";

export { OWNER } from "../lib/testing/client";
export { checkScreen } from "./support/check-screen";
export { turnOnAlerts } from "./support/phone-alerts";
export { copied, fillIn, openTab, problem } from "./support/screen";
export { expect, printed };

/** Signs a browser in as the person behind an API client, by a pairing code. */
async function signIn({ request }: Page, person) {
  const { code } = await person.post("/v1/pairing-codes");
  const { csrfToken } = await (await request.get("/api/auth/csrf")).json();
  await expect(await request.post("/api/auth/callback/pairing", { form: { code, csrfToken, json: true } })).toBeOK();
}

export const test = base.extend({
  /** More variables for the server: `test.use({ serverEnv: { ... } })`. */
  serverEnv: [{}, { option: true }],

  /** A loopback stand-in for push services and whatever else Allstop sends to. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async outside({}, use) {
    const outside = await startOutside();
    await use(outside);
    outside.close();
  },

  /** `{origin, env, start, stop, output}`. It has no owner until a test asks for `app`, `owner` or `page`. */
  async server({ outside, serverEnv }, use, testInfo) {
    const store = await emptyStore();
    const env = { ...store.env, ALLSTOP_PUSH_ORIGINS: outside.origin, ...serverEnv };
    const server = await startServer(env, { entry: "scripts/start.mjs" });
    await use({ ...server, env: { ...env, PORT: new URL(server.origin).port } });
    await server.stop("SIGKILL");
    await store.remove();
    if (testInfo.errors.length) await testInfo.attach("server", { body: server.output() });
  },

  baseURL: ({ server }, use) => use(server.origin),

  /** The `team` of lib/testing/client.ts: API clients and their shorthands. */
  app: async ({ server }, use) => use(await setUpTeam(server.origin, "code")),
  owner: ({ app }, use) => use(app.owner),

  /** `app.agent` by name, with `state()`, which polls the flag, and `read(id, wait)`. */
  addAgent: ({ app }, use) =>
    use(async (slug: string, fields = {}) => {
      const agent = await app.agent({ slug, ...fields });
      return {
        ...agent,
        state: async () => (await agent.get("/v1/flag")).state,
        read: (id: string, wait = 0) => agent.get(`/v1/actions/${id}?wait=${wait}`),
      };
    }),

  /**
   * Opens a phone that shares nothing with the others, signed in `as` a client's person. A script error fails the
   * test, and so does anything that the content security policy blocks.
   */
  async newDevice({ browser, baseURL }, use) {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async ({ as, ...options }: BrowserContextOptions & { as?: object } = {}) => {
      const context = await browser.newContext({ baseURL, ...options });
      await raiseViolations(context);
      const page = await context.newPage();
      pages.push(page.on("pageerror", (error) => errors.push(`${page.url()}: ${error.message}`)));
      if (as) await signIn(page, as);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(errors).toEqual([]);
  },

  /** The owner's phone. */
  page: async ({ newDevice, owner }, use) => use(await newDevice({ as: owner })),

  /** `runNode(args, env)` starts a program that is told where the server is, and ends it with the test. */
  async runNode({ server }, use) {
    const started = [];
    await use((args: string[], env = {}) => {
      started.push(startNode(args, { ALLSTOP_URL: server.origin, ...env }));
      return started.at(-1);
    });
    await Promise.all(started.map((program) => program.kill()));
  },
});
