import { checkScreen, expect, test, turnOnAlerts } from "./fixtures";

test("every push shows a notification: in front, unreadable, or about a decided call", async ({
  page,
  owner,
  addAgent,
  outside,
}) => {
  const phone = await turnOnAlerts(page, outside);
  expect(await phone.deliver("{ broken")).toMatchObject({ title: "Allstop needs you", path: "/" });

  const agent = await addAgent("mailer");
  const { id } = await agent.propose({ expires_in: 300 });
  const { text, headers } = await phone.pushAbout(id);
  expect(headers.urgency).toBe("high");
  expect(Number(headers.ttl)).toBeGreaterThanOrEqual(1);
  expect(Number(headers.ttl)).toBeLessThanOrEqual(300);

  await owner.post(`/v1/actions/${id}/decision`, { decision: "reject" });
  const { path } = await phone.deliver(text);
  expect(path).toBe(`/approvals/${id}`);
  await phone.tap(path, "Approve");
  const refusal = { title: "Your decision was not taken", body: expect.stringMatching(/already denied/i) };
  expect(await phone.shown()).toContainEqual(expect.objectContaining(refusal));
  expect((await agent.read(id)).status).toBe("rejected");
});

test("a shortened notification can deny but not approve, and a failed tap says so", async ({
  page,
  server,
  addAgent,
  outside,
}) => {
  const phone = await turnOnAlerts(page, outside);
  const agent = await addAgent("shell");
  const { id } = await agent.propose({ payload: { command: `echo ${"a".repeat(4975)} && rm -rf /var/data` } });
  const { text } = await phone.pushAbout(id);
  const { path, buttons } = await phone.deliver(text);
  expect(buttons).toEqual(["Deny"]);

  await server.stop("SIGKILL");
  await phone.tap(path, "Deny");
  expect(await phone.shown()).toMatchObject([{ title: "Your decision is not confirmed", path }]);
  await server.start();
  expect((await agent.read(id)).status).toBe("pending");

  await phone.deliver(text);
  await phone.tap(path, "Deny");
  expect(await agent.read(id)).toMatchObject({ status: "rejected", decision: { channel: "push" } });
});

test("Alerts shows each result, keeps a refused subscription and repairs a dead one", async ({ page, outside }) => {
  await page.goto("/more/alerts");
  await expect(page.getByText("Alerts are off for this device")).toBeVisible();
  await checkScreen(page, "alerts-off");

  const phone = await turnOnAlerts(page, outside);
  const devices = page.getByRole("region", { name: "Your devices" });
  const sendTest = () => page.getByRole("button", { name: "Send a test alert" }).tap();
  await sendTest();
  await expect(devices).toContainText("Accepted by the push service");
  await expect(devices).not.toContainText(/delivered/i);
  await checkScreen(page, "alerts");

  phone.answerPushes(403, "BadJwtToken");
  await sendTest();
  await expect(devices).toContainText("The push service answered 403. BadJwtToken");

  phone.answerPushes(410);
  await sendTest();
  await expect(devices).toContainText("Nothing sent yet");

  await page.getByRole("button", { name: "Turn alerts off" }).tap();
  await expect(devices).toHaveCount(0);
  await page.goto("/approvals");
  await expect(page.getByRole("link", { name: "Alerts are off" })).toBeVisible();
});

test("a burst of held calls becomes one notification, which opens the inbox and goes once it is empty", async ({
  page,
  owner,
  addAgent,
  outside,
}) => {
  const phone = await turnOnAlerts(page, outside);
  const agents = [await addAgent("mailer"), await addAgent("billing")];
  await Promise.all(agents.flatMap((agent) => Array.from({ length: 10 }, () => agent.propose())));

  const { text } = await phone.pushAbout("calls are waiting");
  const { title, body, path, buttons } = await phone.deliver(text);
  expect(title).toMatch(/^\d+ calls are waiting$/);
  expect(body).toMatch(/^New from (mailer|billing)(, (mailer|billing))?$/);
  // No button decides calls that were not shown.
  expect({ path, buttons }).toEqual({ path: "/approvals", buttons: [] });
  await phone.deliver(text);
  expect(await phone.shown()).toHaveLength(1);

  await phone.tap(path);
  await expect(page).toHaveURL("/approvals");
  await expect(page.getByText("20 calls waiting")).toBeVisible();
  expect(await phone.shown()).toEqual([]);

  await phone.deliver(text);
  await owner.post("/v1/actions/deny-waiting");
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
  await expect.poll(phone.shown).toEqual([]);
});
