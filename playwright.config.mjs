import { defineConfig, devices } from "@playwright/test";
import { installedChromium } from "./scripts/chromium.mjs";

export default defineConfig({
  testDir: "e2e",
  testMatch: process.env.SHOTS ? "*.shots.ts" : "*.spec.ts",
  globalSetup: "./e2e/support/build.mjs",
  globalTeardown: process.env.GALLERY && "./e2e/gallery/contact-sheets.mjs",
  // Each test has a server and a database of its own.
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    ...devices["Pixel 7"],
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 2,
    locale: "en-GB",
    timezoneId: "Europe/London",
    reducedMotion: "reduce",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    // The whole browser: Playwright's headless shell has no notifications.
    channel: "chromium",
    launchOptions: { executablePath: installedChromium() },
  },
});
