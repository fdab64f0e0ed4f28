import type { Page } from "@playwright/test";

export const openTab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name }).tap();

/** Types into fields by their labels, then taps a button: in the open sheet, if there is one. */
export async function fillIn(page: Page, fields: Record<string, string>, button: string) {
  const submit = page.getByRole("button", { name: button, exact: true }).and(page.locator("[type=submit]:enabled"));
  await submit.waitFor();
  const form = page.locator("form", { has: submit });
  for (const [label, text] of Object.entries(fields)) await form.getByLabel(label, { exact: true }).fill(text);
  await submit.tap();
}

/** The text of a CopyField. */
export const copied = (page: Page, label: string) =>
  page.getByRole("figure", { name: label }).locator("pre").innerText();

/** What the screen or its sheet says went wrong. Next keeps an alert of its own outside both. */
export const problem = (page: Page) => page.locator("main, [role=dialog]").getByRole("alert");

/** Ends each refresh at the row that names the others. Cut sooner, Next loads the page afresh. */
export const cutRefreshesShort = (page: Page) =>
  page.route(/_rsc=/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).match(/^([\s\S]*?\n)?0:.*\n/)[0] });
  });
