import { checkScreen, expect, fillIn, OWNER, test } from "./fixtures";

test("a user who asks for a person is listed, read, picked up and closed", async ({
  app,
  page,
  addAgent,
  newDevice,
}) => {
  const agent = await addAgent("support");
  const turn = (door, content, more = {}) =>
    agent.post(`/v1/guard/${door}`, { session_id: "chat-17", content, ...more });
  await page.goto("/more/settings");
  await page.getByRole("button", { name: "Message during a hold" }).tap();
  await fillIn(page, { Message: "A colleague will answer soon." }, "Save");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goto("/approvals/handoffs");
  await expect(page.getByText("Nobody needs a person")).toBeVisible();
  await turn("input", "Where is <b>order 7</b>?");
  await turn("input", '{"order": 7, "status": "unknown"}', { taint_source: "tool_result" });
  await turn("output", "I could not find that order.", { failed: true });
  await turn("input", "Please let me talk to a real person.");
  await expect(page.getByRole("link", { name: "Hand-offs (1)" })).toBeVisible();
  await checkScreen(page, "handoffs");

  await page.getByRole("link", { name: "Asked for a person" }).tap();
  const transcript = page.getByRole("region", { name: "Transcript" });
  await expect(transcript).toContainText("Where is <b>order 7</b>?");
  await app.flip("pause");
  expect((await turn("input", "Hello?")).user_message).toBe("A colleague will answer soon.");
  await expect(transcript).toContainText("Blocked by a hold");
  await page.getByRole("button", { name: "Pick up" }).tap();
  await expect(page.getByText(`Picked up by ${OWNER.email}`)).toBeVisible();
  await checkScreen(page, "handoff");

  const viewer = await newDevice({ as: await app.person("viewer") });
  await viewer.goto(page.url());
  await expect(viewer.getByText("Viewers do not see conversations")).toBeVisible();
  expect(await viewer.content()).not.toContain("order 7");

  await page.getByRole("button", { name: "Mark closed" }).tap();
  await expect(page.getByText(`Closed by ${OWNER.email}`)).toBeVisible();
  await page.getByRole("link", { name: "Hand-offs" }).tap();
  await page.getByRole("link", { name: "Show closed hand-offs" }).tap();
  await expect(page.getByRole("link", { name: "Asked for a person" })).toContainText("Waited");
});
