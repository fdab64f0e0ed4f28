import { checkScreen, expect, openTab, test } from "./fixtures";

test("Activity and an agent's page chart the calls as they come, with the holds", async ({ app, page, addAgent }) => {
  const agent = await addAgent("mailer");
  await agent.propose();
  await page.goto("/agents/mailer");
  const chart = page.getByRole("region", { name: "Last 24 hours" });
  await expect(chart.getByRole("img", { name: "1 call held for a person" })).toBeVisible();
  await app.flip("pause");
  await agent.guard("mail.send");
  await expect(chart.getByRole("img", { name: "1 call refused" })).toBeVisible();

  await openTab(page, "Activity");
  await expect(page.getByRole("heading", { name: "Activity" })).toBeVisible();
  await expect(chart.getByRole("img", { name: "1 pause or stop" })).toBeVisible();
  await chart.getByText("Hour by hour").tap();
  await expect(chart.getByText(/Pause of everything, from .* until now/)).toBeVisible();
  await checkScreen(page, "activity-chart");
});
