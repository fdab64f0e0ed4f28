import { checkScreen, expect, fillIn, openTab, test } from "./fixtures";
import { seedCrowd } from "./support/crowd";

const picker = (page) => page.getByRole("combobox", { name: "Agent" });
const rowsOf = (page) => page.getByRole("main").getByRole("listitem");
const tap = (page, name: string) => page.getByRole("button", { name, exact: true }).tap();
const waitingBy = async (owner) => (await owner.get("/v1/actions/count")).by_agent;

test("among 300 calls, one agent's are picked out, and selecting takes only those", async ({ app, outside, page }) => {
  test.setTimeout(180_000);
  await seedCrowd(app, outside);
  const before = await waitingBy(app.owner);
  await page.goto("/agents");
  await expect(page.getByRole("button", { name: "Add an agent" })).toBeEnabled();
  await rowsOf(page).last().scrollIntoViewIfNeeded();
  await openTab(page, "Approvals");
  await expect(picker(page)).toBeInViewport();
  await tap(page, "Select");
  await page.getByRole("button", { name: "Select these 50" }).press("Enter");
  await expect(page.getByRole("button", { name: "Deny 50 calls" })).toBeEnabled();
  await expect(picker(page)).toBeInViewport();
  await checkScreen(page, "inbox-crowd");

  await picker(page).selectOption({ label: "worker-7 (6)" });
  await expect(rowsOf(page)).toHaveText(Array(6).fill(/worker-7 ·/));
  await expect(page.getByRole("checkbox")).toHaveCount(0);
  await page.reload();
  await expect(rowsOf(page)).toHaveCount(6);
  await checkScreen(page, "inbox-narrowed");

  await rowsOf(page).first().getByRole("link").tap();
  await tap(page, "Approve");
  await page.getByRole("link", { name: "Next call" }).tap();
  await expect(page.getByRole("button", { name: "Approve" })).toBeEnabled();
  await expect(page.getByRole("main").getByRole("link", { name: "worker-7", exact: true })).toBeVisible();
  await page.getByRole("main").getByRole("link", { name: "Approvals" }).tap();
  await expect(rowsOf(page)).toHaveCount(5);

  await tap(page, "Select");
  await tap(page, "Select all");
  await tap(page, "Deny 5 calls");
  await fillIn(page, {}, "Deny 5 calls");
  await expect(page.getByText("None of its calls is waiting")).toBeVisible();
  await checkScreen(page, "inbox-narrowed-empty");
  expect(await waitingBy(app.owner)).toEqual({ ...before, "worker-7": undefined });
});

test("a runaway agent stands first, moves no row, and is denied up to the moment of asking", async ({
  page,
  owner,
  addAgent,
}) => {
  const [billing, mailer] = [await addAgent("billing"), await addAgent("mailer")];
  await billing.propose();
  for (let n = 0; n < 110; n++) await mailer.propose();
  await page.goto("/approvals?agent=+Mailer");
  await expect(picker(page).getByRole("option")).toHaveText(["All agents (111)", "mailer (110)", "billing (1)"]);
  await expect(rowsOf(page)).toHaveCount(100);

  const top = rowsOf(page).first().getByRole("link");
  const placeOfTop = async () => [await top.getAttribute("href"), await top.boundingBox()];
  const place = await placeOfTop();
  await billing.propose();
  await mailer.propose();
  await expect(page.getByRole("button", { name: "Show 1 new" })).toBeVisible();
  expect(await placeOfTop()).toEqual(place);

  await tap(page, "Deny all…");
  await checkScreen(page, "deny-all-sheet");
  const late = await mailer.propose();
  await expect(page.getByText("112 calls waiting")).toBeVisible();
  await fillIn(page, { "Reason (optional)": "It loops" }, "Deny 111 calls");
  await expect(rowsOf(page)).toHaveCount(1);
  expect(await waitingBy(owner)).toEqual({ billing: 2, mailer: 1 });
  expect((await mailer.read(late.id)).status).toBe("pending");
});

test("the focus and the place in the list outlast each action", async ({ page, addAgent }) => {
  const agent = await addAgent("mailer");
  for (let n = 0; n < 30; n++) await agent.propose({ title: `Mail ${n}.` });
  const focusIsInMain = () => expect(page.locator("main:focus-within")).toHaveCount(1);
  const press = async (name: string) => {
    await expect(page.getByRole("button", { name }).last()).toBeEnabled();
    await page.getByRole("button", { name }).last().press("Enter");
  };
  await page.goto("/approvals");
  await press("Select");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Select all" })).toBeFocused();
  await press("Cancel");

  await page.getByRole("link", { name: "Mail 9." }).press("Enter");
  await expect(page.getByRole("heading", { name: "Mail 9." })).toBeFocused();
  await press("Approve");
  await expect(page.getByRole("link", { name: "Next call" })).toBeVisible();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Next call" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Mail 8." })).toBeFocused();
  await page.getByRole("main").getByRole("link", { name: "Approvals" }).press("Enter");
  await expect(page.getByRole("link", { name: "Mail 8." })).toBeFocused();
  await expect(page.getByRole("link", { name: "Mail 8." })).toBeInViewport({ ratio: 0.99 });

  await page.goto("/");
  await expect(page.getByRole("button", { name: "Stop everything" })).toBeEnabled();
  await press("Pause everything");
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
  await focusIsInMain();
  await press("Resume everything");
  await page.getByLabel("Reason", { exact: true }).fill("Fixed");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();
  await focusIsInMain();
  await expect(page.getByRole("button", { name: "Pause everything" })).not.toBeFocused();

  await page.goto("/agents/mailer");
  await press("Pause mailer");
  await expect(page.getByRole("button", { name: "Paused" })).toBeDisabled();
  await focusIsInMain();

  await agent.post("/v1/guard/input", { session_id: "chat", content: "Let me talk to a person." });
  await page.goto("/approvals/handoffs");
  await rowsOf(page).getByRole("link").press("Enter");
  await press("Pick up");
  await expect(page.getByRole("button", { name: "You have it" })).toBeDisabled();
  await expect(page.locator(".dock")).toBeFocused();
});
