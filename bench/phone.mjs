import { chromium, devices } from "@playwright/test";
import { installedChromium } from "../scripts/chromium.mjs";
import { ownersCookie } from "./support/browser-session.mjs";
import { median, repeat, timed } from "./support/measure.mjs";
import { ms, table } from "./support/report.mjs";
import { afterwards, startAllstop } from "./support/servers.mjs";

/** Lighthouse's "slow 4G": 1.6 Mbit/s down, 750 kbit/s up, and 150 ms for a round trip. */
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };

export async function phone() {
  const app = await startAllstop();
  await (await app.agent()).get("/v1/flag");
  const browser = await chromium.launch({ executablePath: installedChromium() });
  afterwards(() => browser.close());
  const cookies = (await ownersCookie(app)).split("; ").map((pair) => {
    const [name, value] = pair.split("=");
    return { name, value, url: app.origin };
  });

  async function coldPause() {
    const context = await browser.newContext({ ...devices["Pixel 7"], viewport: { width: 390, height: 844 } });
    await context.addCookies(cookies);
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.emulateNetworkConditions", SLOW_4G);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    const time = await timed(async () => {
      await page.goto(app.origin, { waitUntil: "commit" });
      await page.getByRole("button", { name: "Pause everything" }).tap();
      await page.getByRole("heading", { name: "Paused" }).waitFor();
    });
    await context.close();
    await app.flip("resume");
    return time;
  }

  const all = (await repeat(8, coldPause)).slice(1);
  const name = "Cold open, with an empty cache, to a confirmed pause (target 2 s)";
  table(["Slow 4G, CPU 4x slower", "Median", "Slowest of 7"], [[name, ms(median(all)), ms(Math.max(...all))]]);
}
