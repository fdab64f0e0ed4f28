import { checkScreen, expect, test } from "./fixtures";

const tap = (page, name: string) => page.getByRole("button", { name }).last().tap();
const field = (page, label: string) => page.getByRole("dialog").getByLabel(label, { exact: true });
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));

async function reopen(page, name: string) {
  await page.reload();
  await tap(page, name);
}

test("a reason for denying outlives Escape and a reload, stays with its call, and goes once it is sent", async ({
  page,
  addAgent,
}) => {
  const agent = await addAgent("mailer");
  const [call, other] = [await agent.propose(), await agent.propose()];
  const reason = field(page, "Reason (optional)");
  await page.goto(call.inbox_url);
  await tap(page, "Deny");
  await reason.fill("Dana left in Ma");
  await page.keyboard.press("Escape");
  await tap(page, "Deny");
  await expect(reason).toHaveValue("Dana left in Ma");

  await page.goto(other.inbox_url);
  await tap(page, "Deny");
  await expect(reason).toHaveValue("");

  await page.goto(call.inbox_url);
  await tap(page, "Deny");
  await expect(page.getByText("Your unsaved edit is back")).toBeVisible();
  await checkScreen(page, "draft-deny-sheet");
  await tap(page, "Deny call");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await agent.read(call.id)).decision.reason).toBe("Dana left in Ma");
  expect(await stored(page)).not.toContain("Dana");
});

test("Resume keeps its reason and the agents left paused, for that hold alone", async ({ app, page, addAgent }) => {
  for (const slug of ["mailer", "price-bot"]) await addAgent(slug);
  await app.flip("pause");
  await page.goto("/");
  await tap(page, "Resume everything");
  await page.getByRole("switch", { name: "mailer" }).uncheck();
  await field(page, "Reason").fill("The prices are fix");
  await addAgent("support");
  await expect(page.getByText("2 agents will start again")).toBeVisible();
  await expect(field(page, "Reason")).toHaveValue("The prices are fix");

  await reopen(page, "Resume everything");
  await expect(field(page, "Reason")).toHaveValue("The prices are fix");
  await expect(page.getByRole("switch", { name: "mailer" })).not.toBeChecked();

  await app.owner.post("/v1/switch/resume", { reason: "Fixed" });
  await app.flip("pause");
  await reopen(page, "Resume everything");
  await expect(field(page, "Reason")).toHaveValue("");
  await expect(page.getByRole("switch", { name: "mailer" })).toBeChecked();
});

test("a draft is one person's, for eight hours, and Stop works when storage is full", async ({
  app,
  page,
  newDevice,
  addAgent,
}) => {
  const agent = await addAgent("mailer");
  await page.goto("/");
  await tap(page, "Stop everything");
  await field(page, "Reason").fill("Refunds go out tw");
  await reopen(page, "Stop everything");
  await expect(field(page, "Reason")).toHaveValue("Refunds go out tw");

  const { origins } = await page.context().storageState();
  const admins = await newDevice({ as: await app.person("admin"), storageState: { cookies: [], origins } });
  await admins.goto("/");
  await tap(admins, "Stop everything");
  await expect(field(admins, "Reason")).toHaveValue("");

  await page.clock.setFixedTime(Date.now() + 8.1 * 3600_000);
  await reopen(page, "Stop everything");
  await expect(field(page, "Reason")).toHaveValue("");
  expect(await stored(page)).not.toContain("Refunds");

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("f", (localStorage.getItem("f") ?? "") + "x".repeat(size));
      } catch {}
    }
  });
  await field(page, "Reason").fill("Runaway refunds");
  await tap(page, "Stop now");
  await expect.poll(agent.state).toBe("stopped");
});

test("a rule comes back whole, also after it was tried on past calls", async ({ page, owner, addAgent }) => {
  await addAgent("billing");
  await page.goto("/more/access");
  await tap(page, "Add a rule");
  await field(page, "Tool").fill("payments.refund");
  await page.getByRole("radio", { name: "Allow" }).check();
  await tap(page, "Add a condition");
  await field(page, "Name").fill("amount");
  await field(page, "Value").fill("50");
  await field(page, "Most calls").fill("7");
  await page.getByRole("checkbox").first().check();
  await field(page, "Applies to").selectOption("billing");
  await tap(page, "Try it on past calls");
  await expect(page.getByRole("button", { name: "Save rule" })).toBeVisible();

  await reopen(page, "Add a rule");
  await tap(page, "Try it on past calls");
  await tap(page, "Save rule");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect((await owner.get("/v1/rules")).items).toMatchObject([
    {
      tool: "payments.refund",
      access: "allow",
      agent: "billing",
      when: [{ argument: "amount", op: "gt", value: 50 }],
      limit: { calls: 7 },
      trusts: ["user", expect.any(String)],
    },
  ]);
  expect(await stored(page)).not.toContain("payments.refund");
});

test("an edit never replaces a newer saved value unasked", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("billing");
  const save = (value: number) => owner.put("/v1/controls/limit", { type: "number", value, description: "In euros." });
  const saved = async () => (await agent.get("/v1/values/control:limit")).value;
  const warning = page.getByText("This changed after you began to edit it");
  await save(50);
  await page.goto("/more/controls");
  await tap(page, "Edit limit…");
  await save(40);
  await expect(field(page, "Value")).toHaveValue("40");

  await field(page, "Value").fill("75");
  await save(0);
  await expect(warning).toBeVisible();
  await reopen(page, "Edit limit…");
  await expect(warning).toBeVisible();
  await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
  await checkScreen(page, "draft-stale-sheet");
  await tap(page, "Keep my edit");
  await tap(page, "Save");
  await expect.poll(saved).toBe(75);
  await expect(page.getByRole("dialog")).toHaveCount(0);

  const inPlace = page.getByRole("textbox", { name: "limit" });
  await expect(inPlace).toHaveValue("75");
  await inPlace.fill("80");
  await save(10);
  await page.reload();
  await expect(inPlace).toHaveValue("80");
  await tap(page, "Save");
  await expect(page.getByText("set this to 10")).toBeVisible();

  await tap(page, "Edit limit…");
  await field(page, "Value").fill("99");
  await save(5);
  await tap(page, "Discard it");
  await expect(field(page, "Value")).toHaveValue("5");
});

test("no secret is kept, and the sheet says so", async ({ page }) => {
  await page.goto("/more/outbox/destinations");
  await tap(page, "Add a destination");
  await field(page, "Name").fill("crm");
  await field(page, "Address").fill("https://crm.example.com/hooks/hush");
  await field(page, "Headers").fill("Authorization: Bearer hush");
  await reopen(page, "Add a destination");
  await expect(page.getByText("secrets are never kept")).toBeVisible();
  await expect(field(page, "Name")).toHaveValue("crm");
  await expect(field(page, "Address")).toHaveValue("");
  await expect(field(page, "Headers")).toHaveValue("");
  await checkScreen(page, "draft-secret-sheet");
  await tap(page, "Start over");
  await expect(field(page, "Name")).toHaveValue("");
  await field(page, "Address").fill("https://crm.example.com/v2?key=hush");

  await page.goto("/more/settings");
  await tap(page, "Reviewing model");
  await field(page, "API key").fill("sk-hush");
  await field(page, "Model").fill("small-one");
  await reopen(page, "Heartbeat");
  await field(page, "Ping address").fill("https://monitor.example.com/ping/hush");
  await page.goto("/more");
  await tap(page, "Change your password");
  await page.getByRole("dialog").locator("[type=password]").first().fill("hush-hush-hush");
  expect(await stored(page)).toContain("small-one");
  expect(await stored(page)).not.toContain("hush");
});
