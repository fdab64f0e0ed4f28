import { readFile } from "node:fs/promises";
import { join } from "node:path";
import Database from "better-sqlite3";
import { checkScreen, expect, OWNER, problem, test } from "./fixtures";

async function exported(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: format }).tap()]);
  expect(download.suggestedFilename()).toMatch(new RegExp(`\\.${format}$`, "i"));
  return readFile(await download.path(), "utf8");
}

test("Activity is filtered, and exports what the filters match", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("mailer");
  const { id } = await agent.propose({ title: "Send the newsletter" });
  await owner.post(`/v1/actions/${id}/decision`, { decision: "reject", reason: "Wrong list" });
  await owner.post("/v1/switch/pause", { reason: "Too many <b>emails</b>" });
  await agent.send("POST", "/v1/switch/resume", { reason: "Let me out" });
  await owner.post("/v1/switch/resume", { reason: "Fixed" });

  await page.goto("/activity");
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows.nth(1)).toContainText("mailer was not allowed to");
  await expect(page.getByRole("link", { name: "Wrong list" })).toHaveAttribute("href", `/approvals/${id}`);
  await checkScreen(page, "activity");

  await page.getByLabel("Event").selectOption("Switch");
  await expect(rows).toHaveText([/resumed everything/, /paused everything“Too many <b>emails<\/b>”/]);
  await page.getByLabel("Period").selectOption({ index: 1 });
  await expect(page).toHaveURL(/days=1/);
  await page.getByRole("searchbox").fill("EMAILS");
  await page.getByRole("button", { name: "Find" }).tap();
  await expect(rows).toHaveCount(1);

  await page.getByRole("button", { name: "Export" }).tap();
  await checkScreen(page, "export-sheet");
  expect(JSON.parse(await exported(page, "JSON"))).toMatchObject([
    { event: "switch.paused", actor: { name: OWNER.email } },
  ]);
  expect((await exported(page, "CSV")).trim().split("\r\n")).toEqual([
    expect.stringContaining("event"),
    expect.stringContaining("switch.paused"),
  ]);
});

test("verification tells an intact log from one that was changed", async ({ page, server }) => {
  async function verify() {
    await page.goto("/activity");
    await page.getByRole("button", { name: "Verify" }).tap();
    await page.getByRole("button", { name: "Verify now" }).tap();
  }
  await verify();
  await expect(page.getByText("The log is intact")).toBeVisible();
  await checkScreen(page, "verify-sheet");

  const database = new Database(join(server.env.ALLSTOP_DATA_DIR, "allstop.db"), { fileMustExist: true });
  database.exec(`UPDATE "AuditEntry" SET "subject" = 'something else' WHERE "seq" = 2`).close();
  await verify();
  await expect(problem(page)).toContainText("Entry 2 does not match its hash.");
});

test("a mistyped filter in the address is named in words", async ({ page }) => {
  await page.goto("/approvals/history?status=aproved");
  await expect(problem(page)).toHaveText(
    "The address has a filter that cannot be used. Its “status” is mistyped or out of date.",
  );
});
