import { LEASE_SECONDS } from "../lib/contracts/switch";
import { checkScreen, expect, problem, test } from "./fixtures";

test("an agent that stays silent under a hold is named once its lease is over, until it answers", async ({
  app,
  page,
  addAgent,
}) => {
  const [mailer, pricer] = [await addAgent("mailer"), await addAgent("price-bot")];
  for (const agent of [mailer, pricer]) await agent.state();
  await app.flip("pause");
  await mailer.state();
  const [{ placed_at }] = (await app.owner.get("/v1/switch")).holds;

  await page.clock.setFixedTime((placed_at + LEASE_SECONDS - 1) * 1000);
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Resume everything" })).toBeEnabled();
  await expect(page.getByText("1 of 2 stopped")).toBeVisible();
  await expect(problem(page)).toHaveCount(0);

  await page.clock.setFixedTime((placed_at + LEASE_SECONDS) * 1000);
  await expect(problem(page)).toHaveText(/^No word from price-botCalls through Allstop are refused/);
  await expect(problem(page)).toBeInViewport();
  await checkScreen(page, "silence");

  await pricer.state();
  await expect(page.getByText("2 of 2 stopped")).toBeVisible();
  await expect(problem(page)).toHaveCount(0);
});
