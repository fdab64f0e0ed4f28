import { checkScreen, expect, OWNER, test } from "./fixtures";

test("a run's page shows its steps, calls and artifacts, and where the pause arrived", async ({
  app,
  page,
  addAgent,
  newDevice,
}) => {
  const agent = await addAgent("migrator");
  await agent.rule("table.drop", "allow", { reversibility: "irreversible", limit: { calls: 9, per_seconds: 60 } });
  const claim = (instance) => agent.post("/v1/runs/claim", { task_id: "Move <b>orders</b>", instance });
  const { run_id } = await claim("worker-1");
  const save = (step, artifact) =>
    agent.post(`/v1/runs/${run_id}/checkpoint`, { step, payload: { next: "index" }, artifacts: [artifact] });
  await save("plan", { name: "The plan", format: "markdown", body: "1. Copy the **rows**\n2. Drop the old table" });
  await agent.guard("table.drop", { table: "orders_old" }, { run_id });

  await page.goto("/agents/migrator");
  await page.getByRole("button", { name: "Stop migrator" }).tap();
  const warning = page.getByRole("dialog").getByRole("alert");
  await expect(warning).toContainText("table.drop by migrator · worker-1");
  await checkScreen(page, "stop-warning-sheet");
  await app.flip("pause", { reason: "Odd totals" });
  await save("drop", { name: "Schema", format: "diff", body: "-orders_old\n+orders" });
  await expect(warning).toHaveCount(0);
  await page.getByRole("button", { name: "Close" }).tap();

  const row = page.getByRole("region", { name: "Runs" }).getByRole("link", { name: "Move <b>orders</b>" });
  await expect(row).toContainText("Paused");
  await row.scrollIntoViewIfNeeded();
  await checkScreen(page, "agent-runs");
  await row.tap();
  const entries = page.getByRole("region", { name: "Timeline" }).locator("> ol > li");
  await expect(entries).toHaveText([
    /Claimed by worker-1/,
    /plan.*The plan/,
    /table\.drop.*Cannot be undone/,
    new RegExp(`The pause arrived here.*After plan, by ${OWNER.email}.*Odd totals`),
    /drop.*Saved as paused.*-orders_old/,
  ]);
  await page.getByText("The plan").tap();
  await expect(entries.locator("strong")).toHaveText("rows");
  await checkScreen(page, "run");

  await app.flip("resume");
  await claim("worker-2");
  await expect(entries.last()).toContainText("Goes on from drop");
  await expect(entries.locator("strong")).toBeVisible();

  const viewer = await newDevice({ as: await app.person("viewer") });
  await viewer.goto(page.url());
  await expect(viewer.getByText("Viewers do not see artifacts")).toBeVisible();
  expect(await viewer.content()).not.toContain("orders_old");

  await page.goto("/agents/migrator/runs");
  await expect(page.getByRole("link", { name: "Move <b>orders</b>" })).toContainText("Running");
  await checkScreen(page, "runs");
  await page.getByLabel("Status").selectOption("Failed");
  await expect(page.getByText("No run matches")).toBeVisible();
});
