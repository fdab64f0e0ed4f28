import { findProgram } from "./find-program.mjs";

/** The browser that CHROMIUM_PATH names, or one on PATH. Undefined leaves it to Playwright's own. */
export const installedChromium = () =>
  process.env.CHROMIUM_PATH?.trim() || findProgram(["chromium", "chromium-browser", "google-chrome"]);
