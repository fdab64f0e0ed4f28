import { checkScreen, expect, fillIn, OWNER, openTab, printed, test, turnOnAlerts } from "./fixtures";

test("from set-up to a real agent that is held, edited, approved, paused and resumed", async ({
  server,
  newDevice,
  outside,
  runNode,
}) => {
  const page = await newDevice();

  await test.step("set up", async () => {
    await page.goto(await printed(server, /http\S+setup\S+/));
    await checkScreen(page, "setup");
    await fillIn(page, { "Your name": OWNER.name, Email: OWNER.email, Password: OWNER.password }, "Create the owner");
    await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();
    await checkScreen(page, "switch-empty");
  });

  const phone = await turnOnAlerts(page, outside);

  const agent = await test.step("add an agent and start it", async () => {
    await openTab(page, "Agents");
    await page.getByRole("button", { name: "Add an agent" }).tap();
    await fillIn(page, { Name: "Support Bot" }, "Add and show its key");
    const key = await page.getByRole("figure", { name: "Key, shown only once" }).locator("pre").innerText();
    await expect(page.getByText("Waiting for its first request")).toBeVisible();
    await checkScreen(page, "agent-new");
    const started = runNode(["examples/agent.mjs"], { ALLSTOP_KEY: key, EVERY_SECONDS: "0.2" });
    await expect(page.getByText("Connected")).toBeVisible();
    return started;
  });

  async function notificationOf(order: number) {
    const { text } = await phone.pushAbout(`order ${order}`);
    return phone.deliver(text);
  }

  await test.step("open the pushed card, edit it and approve", async () => {
    await phone.tap((await notificationOf(1001)).path);
    await expect(page.getByRole("heading", { name: "Tell Dana that order 1001 is late" })).toBeVisible();
    await page.getByText("We have taken 20% off.").tap();
    await page.getByRole("textbox", { name: "preview" }).fill("Hi Dana, order 1001 is two days late. Sorry!");
    await page.getByRole("button", { name: "Approve edit" }).tap();
    await printed(agent, /sent to dana@example.com: "Hi Dana, order 1001 is two days late. Sorry!"/);
    await expect(page.getByText("The agent reports: Sent to dana@example.com")).toBeVisible();
    expect(agent.output()).not.toContain("20% off");
  });

  await test.step("approve the next call from its notification", async () => {
    const { path, buttons } = await notificationOf(1002);
    expect(buttons).toEqual(["Deny", "Approve"]);
    await phone.tap(path, "Approve");
    await printed(agent, /sent to dana@example.com: "Hi Dana, order 1002 .* 20% off/);
    await page.goto(path);
    await expect(page.getByText(`Approved by ${OWNER.email} from a notification`)).toBeVisible();
  });

  await test.step("pause with one tap", async () => {
    await printed(agent, /waiting for a decision on order 1003/);
    await openTab(page, "Switch");
    await page.getByRole("button", { name: "Pause everything" }).tap();
    await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
    await expect(page.getByText("1 of 1 stopped")).toBeVisible();
    await page.getByRole("button", { name: "Deny 1 waiting call" }).tap();
    await printed(agent, /skipped: paused/);
    expect(agent.output()).not.toContain("order 1004");
  });

  await test.step("resume", async () => {
    await page.getByRole("button", { name: "Resume everything" }).tap();
    await page.getByRole("button", { name: "False alarm" }).tap();
    await page.getByRole("button", { name: "Resume now" }).tap();
    await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();
    await printed(agent, /waiting for a decision on order 1004/);
  });
});
