import { checkScreen, expect, fillIn, problem, test } from "./fixtures";

test("settings state how long records are kept, and change it", async ({ page, owner }) => {
  await page.goto("/more/settings");
  await page.getByRole("button", { name: /Keep for.*30 days/ }).tap();
  await fillIn(page, { Days: "a week" }, "Save");
  await expect(problem(page)).toContainText("must be a whole number");
  await checkScreen(page, "retention-sheet");
  await fillIn(page, { Days: " 7" }, "Save");
  await page.getByRole("button", { name: /Size cap.*1000 MB/ }).tap();
  await fillIn(page, { Megabytes: "250" }, "Save");
  await expect(page.getByRole("button", { name: /Size cap.*250 MB/ })).toBeVisible();
  await checkScreen(page, "retention");
  expect(await owner.get("/v1/settings")).toMatchObject({ retention_days: 7, retention_megabytes: 250 });
});
