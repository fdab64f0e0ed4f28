import { checkScreen, expect, fillIn, OWNER, openTab, problem, test } from "./fixtures";

const REFUND = {
  kind: "payments.refund",
  title: "Refund order 7 to Dana",
  preview: { format: "markdown", body: "Refund **£500** to Dana.\n\nSee [the order](https://shop.example.com/7)." },
  payload: { amount: 500, to: "dana@example.com", notify: true, order: "7" },
  editable: ["payload.amount", "payload.to", "payload.notify"],
};

test("edited arguments keep their types, show as a diff, and are what the agent gets", async ({ page, addAgent }) => {
  const agent = await addAgent("billing");
  const { id, inbox_url } = await agent.propose(REFUND);
  await page.goto(inbox_url);
  await expect(page.getByRole("link", { name: "https://shop.example.com/7" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Approve" })).toBeEnabled();
  await expect(page.getByRole("button", { name: "Edit order" })).toHaveCount(0);
  await checkScreen(page, "card");

  await page.getByRole("button", { name: "Edit amount" }).tap();
  await page.getByRole("textbox", { name: "amount" }).fill("1,500");
  await expect(problem(page)).toContainText("could mean 1500 or 1.5");
  await expect(page.getByRole("button", { name: "Approve" })).toBeDisabled();
  await page.getByRole("textbox", { name: "amount" }).fill(" 50 ");
  await page.getByRole("button", { name: "Edit notify" }).tap();
  await page.getByRole("combobox", { name: "notify" }).selectOption("false");

  await page.reload();
  const edits = page.getByRole("region", { name: "Edits" });
  await expect(edits).toContainText("500 → 50");
  await edits.scrollIntoViewIfNeeded();
  await checkScreen(page, "card-edited");
  await page.getByRole("button", { name: "Approve edit" }).tap();
  await expect(page.getByText(`Approved with edits by ${OWNER.email} in the app`)).toBeVisible();
  const { status, payload } = await agent.read(id);
  expect({ status, payload }).toEqual({
    status: "approved",
    payload: { ...REFUND.payload, amount: 50, notify: false },
  });
  await expect(page.getByText("The agent was told yes and has not reported back")).toBeVisible();
  await page.getByRole("heading", { level: 1 }).scrollIntoViewIfNeeded();
  await checkScreen(page, "card-released");
});

test("a denial's reason reaches the agent, and History finds who decided", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("billing");
  const other = await agent.propose({ title: "Send the invoice" });
  const { id, inbox_url } = await agent.propose(REFUND);
  await page.goto(inbox_url);
  await page.getByRole("button", { name: "Deny" }).tap();
  await checkScreen(page, "deny-sheet");
  await fillIn(page, { "Reason (optional)": "She was refunded on Monday" }, "Deny call");
  await page.getByRole("link", { name: "Next call" }).tap();
  expect(await agent.read(id)).toMatchObject({
    status: "rejected",
    decision: { reason: "She was refunded on Monday" },
  });

  await expect(page.getByRole("heading", { name: "Send the invoice" })).toBeVisible();
  await owner.post(`/v1/actions/${other.id}/decision`, { decision: "approve" });
  await expect(page.getByRole("button", { name: "Approve" })).toHaveCount(0);

  await openTab(page, "Approvals");
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
  await checkScreen(page, "approvals-empty");
  await page.getByRole("link", { name: "History" }).tap();
  const rows = page.getByRole("main").getByRole("listitem");
  await expect(rows).toHaveText([
    /Denied by sam@example.com in the app/,
    /Approved by sam@example.com through the API/,
  ]);
  await checkScreen(page, "history");
  await page.getByRole("searchbox").fill(" DANA");
  await page.getByRole("searchbox").press("Enter");
  await expect(rows).toHaveText([/Refund order 7/]);
  await page.getByLabel("Outcome").selectOption("Done");
  await expect(page.getByText("No call matches")).toBeVisible();
  await page.goto("/approvals/history?status=maybe");
  await expect(problem(page)).toContainText("status");
});

test("new calls move no row, and only the selected ones are denied", async ({ page, addAgent }) => {
  const agent = await addAgent("mailer");
  const calls = [];
  for (const name of ["Ana", "Ben", "Cai"]) calls.push(await agent.propose({ title: `Write to ${name}` }));
  await page.goto("/approvals");
  await checkScreen(page, "approvals");
  await page.getByRole("button", { name: "Select" }).tap();
  await page.getByRole("checkbox", { name: "Ana" }).tap();
  const place = await page.getByRole("checkbox", { name: "Cai" }).boundingBox();

  calls.push(await agent.propose({ title: "Write to Dee" }));
  await expect(page.getByRole("button", { name: "Show 1 new" })).toBeVisible();
  expect(await page.getByRole("checkbox", { name: "Cai" }).boundingBox()).toEqual(place);
  await page.getByRole("checkbox", { name: "Cai" }).tap();
  await checkScreen(page, "approvals-selecting");
  await page.getByRole("button", { name: "Deny 2 calls" }).tap();
  await fillIn(page, { "Reason (optional)": "Not today" }, "Deny 2 calls");
  await expect(page.getByText("2 calls waiting")).toBeVisible();
  const outcomes = await Promise.all(calls.map(({ id }) => agent.read(id)));
  expect(outcomes.map((call) => call.decision?.reason ?? call.status)).toEqual([
    "Not today",
    "pending",
    "Not today",
    "pending",
  ]);
});

test("invisible characters show as escapes, and reach the agent unchanged", async ({ page, addAgent }) => {
  const agent = await addAgent("shell");
  const payload = { "pa\u200bth": "report\u202etxt.exe" };
  const { id, inbox_url } = await agent.propose({ kind: "files\u200b.open", title: "Open\u202e it", payload });
  await page.goto(inbox_url);
  const card = page.getByRole("main");
  for (const shown of ["files⟨U+200B⟩.open", "Open⟨U+202E⟩ it", "pa⟨U+200B⟩th", "report⟨U+202E⟩txt.exe"]) {
    await expect(card).toContainText(shown, { useInnerText: true });
  }
  expect(await card.innerText()).not.toMatch(/[\u200b\u202e]/);
  await checkScreen(page, "card-invisible");
  await page.getByRole("button", { name: "Approve" }).tap();
  expect((await agent.read(id, 20)).payload).toEqual(payload);
});

test("the end of a 5,000-character command can be read", async ({ page, addAgent }) => {
  const command = `echo ${"a".repeat(4975)} && rm -rf /var/data`;
  const { inbox_url } = await (await addAgent("shell")).propose({ kind: "shell.run", payload: { command } });
  await page.goto(inbox_url);
  const value = page.getByText(command);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const isLastCharacterSeen = (element) => {
    const range = new Range();
    range.setStart(element.lastChild, element.lastChild.length - 1);
    range.setEndAfter(element.lastChild);
    const { x, y, width, height } = range.getClientRects()[0];
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
  };
  await expect.poll(() => value.evaluate(isLastCharacterSeen)).toBe(true);
  await checkScreen(page, "card-long");
});

test("a card cannot be approved offline, under a pause, or once withdrawn", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("billing");
  const { id, inbox_url } = await agent.propose(REFUND);
  await page.goto(inbox_url);
  const approve = page.getByRole("button", { name: "Approve" });
  await expect(approve).toBeEnabled();
  await page.context().setOffline(true);
  await approve.tap();
  await expect(problem(page)).toContainText("this is not confirmed");
  await page.context().setOffline(false);
  await expect(page.getByText("Cannot reach Allstop")).toHaveCount(0);

  await owner.post("/v1/switch/pause");
  await expect(page.getByText("billing is paused. Resume it before you approve.")).toBeVisible();
  await expect(approve).toBeDisabled();
  expect((await owner.get(`/v1/actions/${id}`)).approved_before_pause).toBeUndefined();
  await checkScreen(page, "card-paused");

  await agent.post(`/v1/actions/${id}/withdraw`);
  await expect(page.getByText("The agent no longer asks for it.")).toBeVisible();
  await expect(approve).toHaveCount(0);
});

test("a viewer's pages hold no arguments and no buttons to decide", async ({ addAgent, app, newDevice }) => {
  const { inbox_url } = await (await addAgent("billing")).propose(REFUND);
  const page = await newDevice({ as: await app.person("viewer") });
  for (const address of ["/", "/approvals", "/agents/billing", inbox_url]) {
    expect(await (await page.goto(address)).text()).not.toMatch(/dana@example|shop\.example/);
  }
  await expect(page.getByText("Your role cannot approve or deny calls.")).toBeVisible();
});

test("a wide screen shows the list beside the card, and takes keys", async ({ owner, addAgent, newDevice }) => {
  const agent = await addAgent("billing");
  await agent.propose({ title: "Send the invoice" });
  const { id } = await agent.propose(REFUND);
  const page = await newDevice({
    as: owner,
    viewport: { width: 1280, height: 800 },
    isMobile: false,
    deviceScaleFactor: 1,
  });
  await page.goto("/approvals");
  await expect(page.getByRole("button", { name: "Select" })).toBeEnabled();
  await page.keyboard.press("j");
  await expect(page.getByRole("button", { name: "Approve" })).toBeEnabled();
  await expect(page.getByRole("link", { name: "Send the invoice" })).toBeVisible();
  await checkScreen(page, "wide");
  await page.keyboard.press("Shift+A");
  expect((await agent.read(id, 20)).status).toBe("approved");
});
