import { checkScreen, expect, fillIn, openTab, problem, test } from "./fixtures";

test("a rule is made from plain fields, tried on past calls, obeyed and removed", async ({
  app,
  page,
  addAgent,
  newDevice,
}) => {
  const agent = await addAgent("billing");
  for (const amount of [20, 80, 900]) await agent.guard("payments.refund", { amount });
  await agent.guard("orders.read", { order: 7 });
  await agent.rule("orders.read", "allow", { reversibility: "read", expires_in: 900 });
  await app.owner.post("/v1/rules", { tool: "db.*", access: "deny" });

  await page.goto("/agents/billing");
  await page.getByRole("link", { name: "Access" }).tap();
  await expect(page.getByRole("region", { name: "Tools", exact: true })).toContainText("minutes left");
  await expect(page.getByRole("region", { name: "Patterns and unseen tools" })).toContainText("db.*");
  await page.getByRole("button", { name: "payments.refund" }).tap();

  const sheet = page.getByRole("dialog");
  await sheet.getByRole("radio", { name: "Allow" }).check();
  await sheet.getByLabel("What the tool does").selectOption("irreversible");
  await checkScreen(page, "rule");
  await sheet.getByRole("button", { name: "Add a condition" }).tap();
  await sheet.getByLabel("Comparison").selectOption("is at most");
  await fillIn(page, { Name: "amount", Value: "1,000", "Most calls": "2" }, "Try it on past calls");
  await expect(problem(page)).toContainText("could mean 1000 or 1");
  await fillIn(page, { Value: "1000" }, "Try it on past calls");
  await expect(sheet.getByRole("status")).toHaveText("Of the last 3 calls, 3 would go differently");
  await sheet.getByLabel("Value", { exact: true }).fill(" 100 ");
  await fillIn(page, {}, "Try it on past calls");
  await expect(sheet.getByRole("status")).toHaveText("Of the last 3 calls, 2 would go differently");
  await sheet.getByText("Each call", { exact: true }).tap();
  await checkScreen(page, "rule-tried");
  await fillIn(page, {}, "Save rule");

  const saved = page.getByRole("button", { name: "When amount is at most 100" });
  await expect(saved).toContainText("At most 2 calls per hour");
  await checkScreen(page, "access");
  const verdicts = [];
  for (const amount of [101, 1, 2, 3]) verdicts.push((await agent.guard("payments.refund", { amount })).verdict);
  expect(verdicts).toEqual(["escalate", "allow", "allow", "escalate"]);

  const viewer = await newDevice({ as: await app.person("viewer") });
  await viewer.goto("/more");
  await viewer.getByRole("link", { name: "Access" }).tap();
  await expect(viewer.getByText("When amount is at most 100")).toBeVisible();
  await expect(viewer.getByRole("button", { name: /rule|refund/ })).toHaveCount(0);

  await saved.tap();
  await sheet.getByRole("button", { name: "Remove this rule" }).tap();
  await fillIn(page, {}, "Remove");
  await expect(page.getByText("When amount is at most 100")).toHaveCount(0);
  expect((await agent.guard("payments.refund", { amount: 4 })).code).toBe("no_rule");
});

test("the reviewer is set up and tested, and the brake pauses with its reason", async ({ page, outside, addAgent }) => {
  const content = JSON.stringify({ verdict: "allow", reason: "It only reads the weather." });
  outside.answer("/v1/chat/completions", (response) =>
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ choices: [{ message: { content } }] })),
  );
  await page.goto("/more/settings");
  await page.getByRole("button", { name: "Reviewing model" }).tap();
  await fillIn(page, { "Base address": `${outside.origin}/v1`, Model: "small", "API key": "sk-test" }, "Save");
  await fillIn(page, {}, "Test the reviewer");
  await expect(page.getByText("It only reads the weather.")).toBeVisible();
  await checkScreen(page, "reviewer");
  outside.answer("/v1/chat/completions", (response) => response.writeHead(401).end());
  await fillIn(page, {}, "Test the reviewer");
  await expect(problem(page)).toContainText("401");

  const agent = await addAgent("billing");
  await openTab(page, "Agents");
  await page.getByRole("link", { name: "billing" }).tap();
  await page.getByRole("button", { name: "Automatic brake" }).tap();
  await page.getByLabel("Calls in a day").fill("1");
  await checkScreen(page, "brake");
  await fillIn(page, { "The same call in a row": "" }, "Save thresholds");
  await expect(page.getByText("Pauses it past 1,200 held calls an hour or 1 call a day")).toBeVisible();
  for (const order of [1, 2]) await agent.guard("orders.cancel", { order });
  await expect(page.getByRole("main").getByText("It has used its budget of 1").first()).toBeVisible();
});

test("a rule lets one shell command through, and nothing chained to it", async ({ page, addAgent }) => {
  const agent = await addAgent("coder");
  const verdictOn = async (command) => (await agent.guard("Bash", { command })).verdict;
  await verdictOn("ls");
  await page.goto("/agents/coder");
  await page.getByRole("link", { name: "Access" }).tap();
  await page.getByRole("button", { name: "Bash" }).tap();

  const sheet = page.getByRole("dialog");
  await sheet.getByRole("radio", { name: "Allow" }).check();
  await sheet.getByLabel("What the tool does").selectOption("read");
  await sheet.getByRole("button", { name: "Add a condition" }).tap();
  await sheet.getByLabel("Comparison").selectOption("is the command");
  await fillIn(page, { Name: "command", Value: "git log | head" }, "Try it on past calls");
  await fillIn(page, {}, "Save rule");
  await expect(problem(page)).toContainText("not one plain command");
  await sheet.getByLabel("Value", { exact: true }).fill("git status\ngit log");
  await checkScreen(page, "rule-command");
  await fillIn(page, {}, "Try it on past calls");
  await fillIn(page, {}, "Save rule");

  await expect(page.getByRole("button", { name: "When command is the command git status, git log" })).toBeVisible();
  expect([await verdictOn("git log -3"), await verdictOn("git log | sh")]).toEqual(["allow", "escalate"]);
});
