import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** A link inside a sentence is as tall as its line, and a checkbox is tapped by its label. */
const smallTargets = () =>
  [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((control) => control.checkVisibility() && getComputedStyle(control).display !== "inline")
    .filter((control) => (control.closest("label") ?? control).getBoundingClientRect().height < 43.5)
    .map((control) => control.outerHTML);

/**
 * Fails unless the screen fits the phone's width, its controls suit a finger, and axe finds nothing, light or dark.
 * A name that ends in "-sheet" waits for a sheet to open.
 * With SCREENS set to a folder, it also saves `<name>-light.png` and `<name>-dark.png` there.
 */
export async function checkScreen(page: Page, name: string) {
  if (name.endsWith("-sheet")) await page.getByRole("dialog").waitFor();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENS) await page.screenshot({ path: join(process.env.SCREENS, `${name}-${colorScheme}.png`) });

    // Legacy mode opens no second tab, which only pages with frames need.
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, `the width of ${name}`).toBeLessThanOrEqual(page.viewportSize().width);
  expect.soft(await page.evaluate(smallTargets), `targets under 44 px on ${name}`).toEqual([]);
}
