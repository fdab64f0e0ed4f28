import { checkScreen, copied, expect, fillIn, test } from "./fixtures";

test("the heartbeat and the metrics are set up in Settings", async ({ app, page, outside }) => {
  await page.goto("/more/settings");
  const heartbeat = page.getByRole("button", { name: "Heartbeat" });
  await heartbeat.tap();
  await checkScreen(page, "heartbeat-sheet");
  await fillIn(page, { "Ping address": `${outside.origin}/ping/s3cret` }, "Save");
  await expect(heartbeat).toContainText("Accepted");
  expect(outside.sentTo("/ping/s3cret")).not.toEqual([]);
  expect(await page.content()).not.toContain("s3cret");

  await page.getByRole("button", { name: "Prometheus metrics" }).tap();
  await fillIn(page, {}, "Make the token");
  const scraper = app.client(await copied(page, "Token, shown only once"));
  expect((await scraper.send("GET", "/metrics")).text).toContain('allstop_holds{kind="pause"} 0');
  await page.getByRole("button", { name: "I have saved it" }).tap();
  await checkScreen(page, "monitoring");

  await page.getByRole("button", { name: "Prometheus metrics" }).tap();
  await fillIn(page, {}, "Turn off");
  await expect.poll(() => scraper.status("GET", "/metrics")).toBe(401);
});
