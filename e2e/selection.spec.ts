import { checkScreen, expect, fillIn, test } from "./fixtures";

const tap = (page, name: string) => page.getByRole("button", { name, exact: true }).tap();
const ticked = (page) => page.getByRole("listitem").filter({ has: page.getByRole("checkbox", { checked: true }) });

test("a selection outlives a reload, without calls that changed, closed or came meanwhile", async ({
  app,
  page,
  addAgent,
}) => {
  const [mailer, billing] = [await addAgent("mailer"), await addAgent("billing")];
  const [same, closed] = [await mailer.propose({ title: "Same" }), await mailer.propose({ title: "Closed" })];
  const changed = await billing.propose({ title: "Changed" });
  await page.goto("/approvals");
  await tap(page, "Select");
  await tap(page, "Select all");
  await expect(ticked(page)).toHaveCount(3);

  await page.goto("about:blank");
  await app.decide(closed.id, "reject");
  // A pause takes back an approval that its agent has not read, so the call waits again at a later revision.
  await app.decide(changed.id, "approve");
  await app.flip("pause", { agent: "billing" });
  await app.flip("resume", { agent: "billing" });
  const late = await mailer.propose({ title: "Late" });
  await page.goto("/approvals");
  await expect(page.getByRole("checkbox")).toHaveCount(3);
  await expect(ticked(page)).toHaveText([/^Same/]);
  await checkScreen(page, "selection-kept");

  await tap(page, "Deny 1 call");
  await fillIn(page, {}, "Deny 1 call");
  await expect(page.getByRole("button", { name: "Select", exact: true })).toBeEnabled();
  const statuses = [await mailer.read(same.id), await billing.read(changed.id), await mailer.read(late.id)];
  expect(statuses.map(({ status }) => status)).toEqual(["rejected", "pending", "pending"]);
});

test("a kept selection takes no call that is out of sight, and ends with Cancel", async ({ page, addAgent }) => {
  const agent = await addAgent("mailer");
  const kept = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(".selection")));
  for (let n = 0; n < 52; n++) await agent.propose();
  await page.goto("/approvals");
  await tap(page, "Older calls");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(52);
  await tap(page, "Select");
  await tap(page, "Select all");
  await expect(ticked(page)).toHaveCount(52);

  await page.reload();
  await expect(ticked(page)).toHaveCount(50);
  await tap(page, "Older calls");
  await expect(page.getByRole("checkbox")).toHaveCount(52);
  await expect(ticked(page)).toHaveCount(50);

  expect(await kept()).toHaveLength(1);
  await tap(page, "Cancel");
  await expect.poll(kept).toEqual([]);
});
