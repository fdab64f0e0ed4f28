import { checkScreen, expect, test } from "./fixtures";
import { LONG } from "./support/crowd";

test("a long sheet keeps Close and its title in view, in a small part of a small screen", async ({ app, page }) => {
  await app.agent({ slug: LONG.agent });
  await app.flip("pause", { agent: LONG.agent });
  await page.setViewportSize({ width: 320, height: 568 });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
  await page.goto("/");
  await expect(page.locator("html")).toHaveCSS("font-size", "32px");
  await page.getByRole("button", { name: `Resume ${LONG.agent}` }).tap();
  const sheet = page.getByRole("dialog", { name: `Resume ${LONG.agent}?` });
  const close = sheet.getByRole("button", { name: "Close" });
  const bar = close.locator("..");

  await sheet.getByRole("button", { name: "Resume now" }).focus();
  await expect(sheet.getByRole("heading")).not.toBeInViewport();
  await expect(bar).toContainText("Resume customer");
  await expect(bar).toBeInViewport({ ratio: 0.99 });
  expect((await bar.boundingBox()).height).toBeLessThan(568 / 8);
  await checkScreen(page, "scrolled-sheet");

  // Going back by keyboard leaves nothing under the bar.
  while (!(await close.evaluate((button) => button.matches(":focus")))) {
    const [focused, { y, height }] = [await sheet.locator(":focus").boundingBox(), await bar.boundingBox()];
    expect(focused.y).toBeGreaterThanOrEqual(y + height);
    await page.keyboard.press("Shift+Tab");
  }
  await close.tap();
  await expect(sheet).toHaveCount(0);
});

test("with 50 agents, Resume is a few keys away, and so is keeping one paused", async ({ app, page, addAgent }) => {
  const agents = await Promise.all(Array.from({ length: 50 }, (_, n) => addAgent(`worker-${n + 10}`)));
  const sheet = page.getByRole("dialog");
  const resume = sheet.getByRole("button", { name: "Resume now" });
  async function tabsTo(control) {
    let tabs = 0;
    for (; tabs < 60 && !(await control.evaluate((each) => each.matches(":focus"))); tabs++)
      await page.keyboard.press("Tab");
    return tabs;
  }
  await app.flip("pause");
  await page.goto("/");
  await page.getByRole("button", { name: "Resume everything" }).tap();
  await expect(sheet).toBeFocused();
  await expect(sheet).toContainText("50 agents will start again: worker-10, worker-11 and 48 more agents.");
  await checkScreen(page, "resume-folded-sheet");
  expect(await tabsTo(resume)).toBeLessThanOrEqual(8);

  await sheet.getByLabel("Reason").fill("Only one loops");
  await sheet.getByText("Keep some paused").press("Enter");
  await expect(sheet.getByRole("switch")).toHaveCount(50);
  await page.keyboard.press("Tab");
  await page.keyboard.type(" Worker 47");
  await page.keyboard.press("Enter");
  await expect(sheet.getByRole("switch")).toHaveCount(1);
  expect(await tabsTo(sheet.getByRole("switch", { name: "worker-47" }))).toBe(1);
  await page.keyboard.press("Space");
  await expect(sheet).toContainText("49 agents will start again");
  await checkScreen(page, "resume-found-sheet");

  // A choice counts, and is named, also while its row is out of sight.
  await sheet.getByRole("searchbox").fill("nobody");
  await expect(sheet).toContainText("None of them has that name.");
  await expect(sheet).toContainText("Kept paused: worker-47.");
  await resume.press("Enter");
  await expect(page.getByRole("region", { name: "Holds" })).toContainText("worker-47 is paused");
  const states = await Promise.all(agents.map((agent) => agent.state()));
  expect(states).toEqual(agents.map(({ slug }) => (slug === "worker-47" ? "paused" : "running")));
});
