import { exec } from "node:child_process";
import { promisify } from "node:util";
import { checkScreen, copied, expect, fillIn, openTab, problem, test } from "./fixtures";

test("an agent's page pauses and resumes only that agent", async ({ page, addAgent }) => {
  const [mailer, pricer] = [await addAgent("mailer", { tags: ["mail"] }), await addAgent("price-bot")];
  await addAgent("researcher");
  await Promise.all([mailer.state(), pricer.state(), mailer.propose({ title: "Send the newsletter" })]);
  await page.goto("/agents/mailer");
  await expect(page.getByRole("region", { name: "Recent calls" })).toContainText("Send the newsletter");
  await page.getByRole("button", { name: "Pause mailer" }).tap();
  await expect(page.getByRole("main").getByText("mailer is paused")).toBeVisible();
  expect([await mailer.state(), await pricer.state()]).toEqual(["paused", "running"]);
  await expect(page.getByText("1 of 1 stopped")).toBeVisible();
  await checkScreen(page, "agent-paused");

  await openTab(page, "Agents");
  await expect(page.getByRole("link", { name: "researcher" })).toContainText("Not heard from yet");
  await checkScreen(page, "agents");
  await page.getByRole("main").getByRole("link", { name: "mailer" }).tap();
  await page.getByRole("button", { name: "Resume mailer" }).tap();
  await fillIn(page, { Reason: "Checked" }, "Resume now");
  await expect(page.getByRole("button", { name: "Pause mailer" })).toBeVisible();
  expect(await mailer.state()).toBe("running");
});

test("a new agent's snippet connects it, and leaves nothing for a pause to wait for", async ({ page, owner }) => {
  await page.goto("/agents");
  await page.getByRole("button", { name: "Add an agent" }).tap();
  await fillIn(page, { Name: "mailer" }, "Add and show its key");
  const { stdout } = await promisify(exec)(await copied(page, "Snippet"));
  expect(JSON.parse(stdout).enabled).toBe(true);
  await expect(page.getByText("Connected")).toBeVisible();
  await owner.post("/v1/switch/pause");
  expect((await owner.get("/v1/roll-call")).total).toBe(0);
});

test("an agent is tagged and scheduled, and its key replaced and revoked", async ({ page, addAgent, app }) => {
  const agent = await addAgent("mailer");
  await page.goto("/agents");
  await page.getByRole("button", { name: "Add an agent" }).tap();
  await fillIn(page, { Name: "Mailer " }, "Add and show its key");
  await expect(problem(page)).toContainText('There is already an agent "mailer"');
  await checkScreen(page, "add-agent-sheet");

  await page.goto("/agents/mailer");
  await page.getByRole("button", { name: "Tags" }).tap();
  await fillIn(page, { Tags: "Client Acme, mail,, mail" }, "Save tags");
  await expect(page.getByRole("button", { name: /^Tags/ })).toContainText("client-acme, mail");
  await page.getByRole("button", { name: "Schedule" }).tap();
  await page.getByLabel("Runs every").fill("15");
  await page.getByRole("button", { name: "Save schedule" }).tap();
  await expect(page.getByRole("button", { name: /^Schedule/ })).toContainText("Every 15 minutes");
  await checkScreen(page, "agent-settings");

  await page.getByRole("button", { name: "Make a new key" }).tap();
  await page.getByRole("button", { name: "Make the key" }).tap();
  const rekeyed = app.client(await copied(page, "Key, shown only once"));
  expect([await agent.status("GET", "/v1/flag"), await rekeyed.status("GET", "/v1/flag")]).toEqual([401, 200]);
  await page.reload();
  await expect(page.getByText("Key, shown only once")).toHaveCount(0);

  await page.getByRole("button", { name: "Revoke the key" }).tap();
  await page.getByRole("button", { name: "Revoke", exact: true }).tap();
  await expect(page.getByText("It has no key")).toBeVisible();
  expect(await rekeyed.status("GET", "/v1/flag")).toBe(401);
});

test("an address that names nothing shows the not-found page", async ({ page }) => {
  for (const path of ["/nowhere", "/more/people/nobody", "/approvals/act_none", "/approvals/%00", "/agents/nobody"]) {
    expect((await page.goto(path)).status(), path).toBe(404);
    await expect(page.getByRole("heading", { name: "Nothing here" })).toBeVisible();
  }
  await checkScreen(page, "not-found");
});
