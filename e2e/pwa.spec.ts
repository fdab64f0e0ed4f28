import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { listenOnLoopback } from "../lib/testing/outside";
import { checkScreen, expect, fillIn, OWNER, test } from "./fixtures";
import { cutRefreshesShort } from "./support/screen";

test("the app can be installed, and its icon's shortcut pauses", async ({ page, addAgent }) => {
  const agent = await addAgent("mailer");
  const [head] = (await (await page.goto("/")).text()).split("</head>");
  expect(head).toContain('rel="manifest"');
  const devTools = await page.context().newCDPSession(page);
  const { errors, data } = await devTools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons, shortcuts } = JSON.parse(data);
  expect(display).toBe("standalone");
  expect(icons.map(({ sizes }) => sizes)).toEqual(expect.arrayContaining(["192x192", "512x512"]));
  for (const { src, sizes } of icons) {
    const { width, height } = await sharp(await (await page.request.get(src)).body()).metadata();
    expect(`${width}x${height}`).toBe(sizes);
  }

  await page.goto(shortcuts[0].url);
  await checkScreen(page, "pause-shortcut");
  expect(await agent.state()).toBe("running");
  await page.getByRole("button", { name: "Pause everything" }).tap();
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
  expect(await agent.state()).toBe("paused");
});

test("a cold start shows the waiting call at once, and the icon's badge counts it", async ({
  page,
  owner,
  addAgent,
}) => {
  const { id } = await (await addAgent("mailer")).propose({ title: "Send the newsletter" });
  await page.addInitScript(() => {
    navigator.setAppBadge = async (count) => void Object.assign(window, { badge: count });
  });
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Send the newsletter" })).toBeInViewport({ ratio: 1 });
  await expect.poll(() => page.evaluate("window.badge")).toBe(1);
  await page.evaluate(() => {
    window.titles = new Set([document.title]);
    new MutationObserver(() => titles.add(document.title)).observe(document, { subtree: true, childList: true });
  });
  await owner.post(`/v1/actions/${id}/decision`, { decision: "reject" });
  await expect.poll(() => page.evaluate("window.badge")).toBe(0);
  expect(await page.evaluate("[...titles]"), "the title through a refresh").toEqual(["Switch · Allstop"]);
});

test("without the server the app opens, knows nothing, and pauses once it is back", async ({
  page,
  server,
  addAgent,
}) => {
  const agent = await addAgent("mailer");
  await page.goto("/");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await server.stop("SIGKILL");
  await page.goto("/approvals");
  await expect(page.getByRole("heading", { name: "State unknown" })).toBeVisible();
  await checkScreen(page, "offline");
  await page.getByRole("button", { name: "Pause everything" }).tap();
  await expect(page.getByRole("button", { name: "Not sent" })).toBeVisible();

  await server.start();
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
  expect(await agent.state()).toBe("paused");
});

/** Like a quick tunnel: another address, which passes nothing on until the whole answer has come. */
async function startBufferingProxy(target: string) {
  const proxy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const onward = request(target + url, { method, headers }, (answer) =>
      buffer(answer).then(
        (body) => outgoing.writeHead(answer.statusCode, answer.headers).end(body),
        () => outgoing.destroy(),
      ),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => onward.destroy());
  });
  return { ...(await listenOnLoopback(proxy)), close: () => proxy.close().closeAllConnections() };
}

test("behind a proxy that buffers, sign-in works and cards and holds still arrive", async ({
  server,
  owner,
  addAgent,
  newDevice,
}) => {
  const agent = await addAgent("mailer");
  const proxy = await startBufferingProxy(server.origin);
  try {
    const page = await newDevice();
    await page.goto(proxy.origin);
    await fillIn(page, { Email: OWNER.email, Password: OWNER.password }, "Sign in");
    await page.waitForRequest(/\/v1\/changes.*wait=[1-9]/);
    await agent.propose({ title: "Send the newsletter" });
    await expect(page.getByRole("link", { name: "Send the newsletter" })).toBeVisible();
    await owner.post("/v1/switch/pause");
    await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
    await page.getByRole("button", { name: "Deny 1 waiting call" }).tap();
    await expect(page.getByRole("link", { name: "Send the newsletter" })).toHaveCount(0);
    expect(new URL(page.url()).origin).toBe(proxy.origin);
  } finally {
    proxy.close();
  }
});

test("a refresh that is cut off halfway leaves Pause in reach", async ({ owner, addAgent, newDevice }) => {
  const agent = await addAgent("mailer");
  const page = await newDevice({ as: owner, serviceWorkers: "block" });
  await page.goto("/more");
  await cutRefreshesShort(page);
  await agent.propose();
  await expect(page.getByRole("heading", { name: "This screen failed" })).toBeVisible();
  await expect(page).toHaveTitle("Allstop");
  await checkScreen(page, "failed");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.getByRole("button", { name: "Pause everything" }).tap();
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
});
