import { checkScreen, expect, test } from "./fixtures";
import { seedCrowd } from "./support/crowd";
import { layoutFaults } from "./support/layout-faults";
import { pagesLeftOut } from "./support/pages";

test("every screen fits 320 px at 200% text, with 50 agents and 300 waiting calls", async ({ app, outside, page }) => {
  test.setTimeout(600_000);
  const screens = await seedCrowd(app, outside);
  await page.setViewportSize({ width: 320, height: 568 });
  // The browser's own setting, which a person with poor sight changes.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });

  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await expect(page.locator("html")).toHaveCSS("font-size", "32px");
    await expect(page.getByRole("heading", { level: 1 }).first()).not.toHaveText(/Nothing here|This screen failed/);
    await checkScreen(page, `crowded-${name}`);
    expect.soft(await page.evaluate(layoutFaults, 320), name).toEqual([]);
  }

  for (const path of ["/", "/pause-now", "/offline"]) {
    await page.goto(path);
    await expect(page.getByRole("button", { name: "Pause everything" })).toBeInViewport({ ratio: 0.99 });
  }

  expect(pagesLeftOut("app/(app)", Object.values(screens)), "screens that the crowd leaves out").toEqual([]);
});
