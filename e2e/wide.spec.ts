import { checkScreen, expect, test } from "./fixtures";

test.use({ viewport: { width: 1280, height: 800 } });

test("a wide Switch screen shows the waiting calls and the roll call side by side", async ({ page, addAgent }) => {
  const agent = await addAgent("mailer");
  await agent.state();
  for (let call = 0; call < 4; call++) await agent.propose();
  await page.goto("/");
  const topOf = async (name) => (await page.getByRole("region", { name }).boundingBox()).y;
  expect(await topOf("Roll call")).toBe(await topOf("Waiting for approval"));
  await checkScreen(page, "wide-switch");
});

test("the inbox's tabs stay where they are from one to the next", async ({ page }) => {
  const places = [];
  for (const path of ["/approvals", "/approvals/handoffs", "/approvals/history"]) {
    await page.goto(path);
    places.push(await page.getByRole("navigation", { name: "Approvals" }).boundingBox());
  }
  expect(places).toEqual([places[0], places[0], places[0]]);
});

test("under a hold's strip, the buttons for selected calls are whole", async ({ page, owner, addAgent }) => {
  await (await addAgent("mailer")).propose();
  await addAgent("invoicer");
  await owner.post("/v1/switch/pause", { agent: "invoicer" });
  await page.goto("/approvals");
  await page.getByRole("button", { name: "Select", exact: true }).click();
  await expect(page.getByRole("button", { name: "Approve" })).toBeInViewport({ ratio: 1 });
});
