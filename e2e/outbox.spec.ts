import { checkScreen, expect, fillIn, openTab, problem, test } from "./fixtures";

const SECRET = "sk_live_neverShownAgain";

test("a destination is set up, and its items are approved, cancelled, frozen and discarded", async ({
  app,
  page,
  addAgent,
  outside,
}) => {
  const agent = await addAgent("billing");
  const queue = (title) => agent.post("/v1/outbox", { destination: "crm", title, path: "notes", body: { title } });
  const row = (title) => page.getByRole("listitem").filter({ hasText: title });
  await page.goto("/more");
  await page.getByRole("link", { name: "Outbox" }).tap();
  await page.getByRole("link", { name: "Set up a destination" }).tap();
  await page.getByRole("button", { name: "Add a destination" }).tap();
  await fillIn(page, { Name: "CRM", Address: outside.origin, Headers: SECRET, "Delay in seconds": "600" }, "Add");
  await expect(problem(page)).toContainText("Line 1");
  await checkScreen(page, "destination-sheet");
  await fillIn(page, { Headers: `Authorization: Bearer ${SECRET}` }, "Add");
  await expect(row("crm")).toContainText("Secret: authorization");
  await page.reload();
  expect(await page.content()).not.toContain(SECRET);
  await checkScreen(page, "destinations");

  const asked = await queue("Note for Ada");
  await page.goto(`/approvals/${asked.id}`);
  await expect(page.getByRole("region", { name: "Goes to" })).toContainText(`${outside.origin}/notes`);
  await page.getByRole("button", { name: "Approve", exact: true }).tap();
  await expect(page.getByText("before it goes")).toBeVisible();
  await checkScreen(page, "outbox-card");

  await agent.rule("outbox.crm", "allow", { reversibility: "reversible" });
  await queue("Note for <b>Bo</b>");
  await page.goto("/more/outbox");
  await row("<b>Bo</b>").getByRole("button", { name: "Cancel…" }).tap();
  await fillIn(page, {}, "Do not send it");
  await expect(row("<b>Bo</b>")).toContainText("Discarded by");

  async function resume(choice) {
    await openTab(page, "Switch");
    await page.getByRole("button", { name: "Resume everything…" }).tap();
    await expect(page.getByText("1 item is frozen in the outbox")).toBeVisible();
    await page.getByRole("radio", { name: choice }).check();
    if (choice === "Send it") await checkScreen(page, "resume-frozen-sheet");
    await fillIn(page, { Reason: "Checked" }, "Resume now");
    await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();
  }
  await app.flip("pause");
  await expect(row("Ada")).toContainText("Frozen");
  await checkScreen(page, "outbox");
  await resume("Discard it");
  expect((await agent.get(`/v1/outbox/${asked.id}`)).state).toBe("discarded");

  const kept = await queue("Note for Cy");
  await app.flip("pause");
  await page.goto("/more/outbox/destinations");
  await page.getByRole("button", { name: "crm" }).tap();
  await fillIn(page, { "Delay in seconds": "0" }, "Save");
  await expect(row("crm")).toContainText("No delay");
  await resume("Send it");
  expect((await agent.get(`/v1/outbox/${kept.id}?wait=20`)).state).toBe("sent");
  expect(outside.sentTo("/notes").map(({ headers, body }) => [headers.authorization, `${body}`])).toEqual([
    [`Bearer ${SECRET}`, '{"title":"Note for Cy"}'],
  ]);
});

test("a send of unknown outcome shows on the Switch screen, and waits for a person's choice", async ({
  owner,
  page,
  addAgent,
  outside,
}) => {
  const agent = await addAgent("billing");
  await owner.post("/v1/destinations", { name: "bank", url: `${outside.origin}/pay` });
  await agent.rule("outbox.bank", "allow", { reversibility: "partial" });
  outside.answer("/pay", (response) => (outside.sentTo("/pay").length <= 2 ? response.destroy() : response.end()));
  for (const title of ["Pay Ada", "Pay Bo"])
    await agent.post("/v1/outbox", { destination: "bank", title, body: title });
  const decide = (title) => page.getByRole("listitem").filter({ hasText: title }).getByRole("button").tap();

  await page.goto("/");
  await expect(page.getByText("2 sends may or may not have arrived")).toBeVisible();
  await page.getByRole("link", { name: "Look and decide" }).tap();
  await decide("Pay Ada");
  await checkScreen(page, "unknown-sheet");
  await page.getByRole("button", { name: "It arrived" }).tap();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await decide("Pay Bo");
  await page.getByRole("button", { name: "Send it again" }).tap();
  await page.getByRole("link", { name: "Sent", exact: true }).tap();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(2);
  expect(outside.sentTo("/pay").map(({ body }) => JSON.parse(body))).toEqual(["Pay Ada", "Pay Bo", "Pay Bo"]);
});
