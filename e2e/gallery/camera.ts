import { rm } from "node:fs/promises";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { layoutFaults } from "../support/layout-faults";

const LAYOUTS = [
  { width: 320, height: 568, text: 100 },
  { width: 390, height: 700, text: 100 },
  { width: 320, height: 568, text: 200 },
  { width: 390, height: 700, text: 200 },
  { width: 1280, height: 800, text: 100 },
  { width: 1280, height: 800, text: 200 },
];
const IS_THOROUGH = Boolean(process.env.GALLERY_EVERY_VIEW);
/** A theme moves nothing, so a quick run takes each layout in one theme, and each width in both. */
const VIEWS = IS_THOROUGH
  ? ["light", "dark"].flatMap((colorScheme) => LAYOUTS.map((layout) => ({ ...layout, colorScheme })))
  : LAYOUTS.map((layout, index) => ({ ...layout, colorScheme: [1, 2, 5].includes(index) ? "dark" : "light" }));
const PHONE = { ...LAYOUTS[1], colorScheme: "light" };
const [MOST_SCROLLS, IN_A_ROW] = [10, 5];

/** Saves `<screen>/<row>-<state>/<picture>.jpg`: a contact sheet has a row for each state. */
export async function cameraOn(page: Page) {
  const devTools = await page.context().newCDPSession(page);

  async function show({ width, height, text, colorScheme }) {
    await Promise.all([
      page.setViewportSize({ width, height }),
      page.emulateMedia({ colorScheme }),
      devTools.send("Page.setFontSizes", { fontSizes: { standard: (16 * text) / 100, fixed: (13 * text) / 100 } }),
    ]);
    await page.waitForFunction(
      (size) => getComputedStyle(document.documentElement).fontSize === size,
      `${(16 * text) / 100}px`,
    );
  }
  const save = (row: string, name: string) =>
    page.screenshot({ path: join(process.env.GALLERY, row, `${name}.jpg`), caret: "initial" });
  async function axeFaults(colorScheme: string) {
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ from the same layout in the light theme.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    return violations.map(({ id, nodes }) => `axe ${id}: ${nodes[0].html}`);
  }
  await show(PHONE);

  return {
    /** Takes every view of the page as it stands, with `subject` scrolled into each, and checks each. */
    async shoot(row: string, subject?) {
      const faults = [];
      await rm(join(process.env.GALLERY, row), { recursive: true, force: true });
      for (const [index, view] of VIEWS.entries()) {
        const name = `${view.width}px ${view.text}% ${view.colorScheme}`;
        await show(view);
        if (subject)
          await subject.evaluate((element) =>
            element.closest(".dock") ? scrollTo(0, 0) : element.scrollIntoView({ block: "nearest" }),
          );
        else await page.evaluate(() => scrollTo(0, 0));
        await save(row, `${String(index).padStart(2, "0")} ${name}`);
        const found = await page.evaluate(layoutFaults, view.width);
        if (IS_THOROUGH) found.push(...(await axeFaults(view.colorScheme)));
        faults.push(...found.map((fault) => `${name}: ${fault}`));
      }
      await show(PHONE);
      if (!IS_THOROUGH) faults.push(...(await axeFaults(PHONE.colorScheme)));
      expect.soft(faults, row).toEqual([]);
    },

    /** What lies below the first screenful of the screen or its sheet, on a phone. */
    async shootRest(row: string) {
      const pane = await page.evaluateHandle(() => document.querySelector("[role=dialog]") ?? document.documentElement);
      const toTop = () => pane.evaluate((element) => element.scrollTo(0, 0));
      const scrollOn = (element: Element) => {
        const from = element.scrollTop;
        element.scrollBy(0, element.clientHeight - 110 - (element.querySelector(".dock")?.clientHeight ?? 0));
        return element.scrollTop > from;
      };
      await toTop();
      for (let step = 0; step < MOST_SCROLLS && (await pane.evaluate(scrollOn)); step++)
        await save(`${row}, further down ${Math.floor(step / IN_A_ROW) + 1}`, `${step}`);
      await toTop();
    },
  };
}
