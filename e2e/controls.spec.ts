import { checkScreen, copied, expect, fillIn, openTab, problem, test } from "./fixtures";

const LIMIT = { type: "number", value: 50, description: "Refund up to this many euros without asking." };
const CONTROLS = {
  "dry-run": { type: "boolean", value: false, description: "Draft everything, and send nothing." },
  notice: { type: "string", value: "", description: "Add this to the end of each reply." },
  "refund-limit": LIMIT,
};

const rowOf = (page, name) => page.getByRole("listitem", { name, exact: true });
const tap = (within, name) => within.getByRole("button", { name, exact: true }).tap();
const seenBy = (agent, name) =>
  expect.poll(async () => (await agent.send("GET", `/v1/values/control:${name}`)).body.value);

test("each kind of control is changed on a phone, and the agent reads it", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("support-bot");
  await page.goto("/");
  await openTab(page, "More");
  await page.getByRole("link", { name: "Controls" }).tap();
  await expect(page.getByText("No controls yet")).toBeVisible();

  await tap(page, "Add a control");
  await page.getByLabel("For", { exact: true }).selectOption("Only support-bot");
  await page.getByLabel("Type").selectOption("One of a list");
  await page.getByLabel("Options, one on each line").fill("normal\n careful \n");
  await checkScreen(page, "controls-add");
  await fillIn(page, { Name: "Mode", "What it means": "When careful, hand hard cases to a person." }, "Add");
  await seenBy(agent, "mode").toBe("normal");
  await rowOf(page, "mode").getByRole("combobox").selectOption("careful");
  await seenBy(agent, "mode").toBe("careful");

  for (const [name, terms] of Object.entries(CONTROLS)) await owner.put(`/v1/controls/${name}`, terms);
  await page.getByRole("switch", { name: "dry-run" }).tap();
  await expect(page.getByRole("switch", { name: "dry-run" })).toBeChecked();
  await seenBy(agent, "dry-run").toBe(true);

  await rowOf(page, "notice").getByRole("textbox").fill("Replies may be slow today.");
  await tap(rowOf(page, "notice"), "Save");
  await seenBy(agent, "notice").toBe("Replies may be slow today.");
  // The rows below move up when its buttons go, and a tap at that moment would miss.
  await expect(rowOf(page, "notice").getByRole("button", { name: "Save" })).toBeHidden();

  const limit = rowOf(page, "refund-limit");
  await limit.getByRole("textbox").fill("1,500");
  await tap(limit, "Save");
  await expect(problem(page)).toContainText("could mean 1500 or 1.5");
  await limit.getByRole("textbox").fill("20");
  for (const step of ["Raise", "Raise", "Lower"]) await tap(limit, `${step} refund-limit`);
  await seenBy(agent, "refund-limit").toBe(50);
  await tap(limit, "Save");
  await seenBy(agent, "refund-limit").toBe(21);
  await expect(limit.getByRole("button", { name: "Save" })).toBeHidden();
  await checkScreen(page, "controls");
});

test("a draft does not undo someone's change, and a rule keeps its control", async ({ page, owner, addAgent }) => {
  const agent = await addAgent("support-bot");
  await owner.put("/v1/controls/refund-limit", LIMIT);
  const rule = await agent.rule("refund", "ask", {
    when: [{ argument: "amount", op: "gt", value: "control:refund-limit" }],
  });
  await page.goto("/more/controls");

  await tap(page, "Raise refund-limit");
  await owner.put("/v1/controls/refund-limit", { ...LIMIT, value: 0, description: "No refunds today." });
  await expect(page.getByText("No refunds today.")).toBeVisible();
  await tap(page, "Save");
  await expect(problem(page)).toContainText("sam@example.com set this to 0");
  await tap(page, "Cancel");
  await expect(page.getByRole("textbox", { name: "refund-limit" })).toHaveValue("0");

  await tap(page, "Edit refund-limit…");
  await fillIn(page, { "What it means": "In euros.", Value: "12,5" }, "Save");
  await seenBy(agent, "refund-limit").toBe(12.5);
  await expect(page.getByRole("textbox", { name: "refund-limit" })).toHaveValue("12.5");

  await tap(page, "Edit refund-limit…");
  await tap(page, "Remove…");
  await tap(page, "Remove");
  await expect(page.getByRole("dialog", { name: "Remove refund-limit?" }).getByRole("alert")).toContainText(
    "the rule for refund",
  );
  await checkScreen(page, "controls-remove");
  await owner.delete(`/v1/rules/${rule.id}`);
  await tap(page, "Remove");
  await expect(page.getByText("No controls yet")).toBeVisible();
  await tap(page, "Add a control");
  await expect(page.getByRole("dialog", { name: "Add a control" })).toBeVisible();
});

test("an agent's page leads to MCP and to its values, which a viewer does not see", async ({
  page,
  app,
  addAgent,
  newDevice,
}) => {
  const agent = await addAgent("support-bot");
  await app.owner.put("/v1/controls/refund-limit", LIMIT);
  await agent.put("/v1/values/last-ticket", { value: { from: "ada@example.com", subject: "<b>Refund</b>\u202E" } });
  await agent.post("/v1/values/refunds/increment", { by: 7, resets: "daily" });

  await page.goto("/agents/support-bot");
  await page.getByRole("button", { name: "Connect by MCP" }).tap();
  expect(JSON.parse(await copied(page, "Configuration")).mcpServers.allstop.url).toBe(`${app.origin}/mcp`);
  expect(await copied(page, "Instruction for its prompt")).toContain("request_approval");
  await checkScreen(page, "agent-mcp");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Controls" }).tap();
  const values = page.getByRole("region", { name: "Values and counters" });
  await expect(values.getByRole("listitem").first()).toHaveText(/^refunds.*resets daily.*7$/);
  await values.getByText("Its value").tap();
  await expect(values).toContainText("<b>Refund</b>⟨U+202E⟩");
  await checkScreen(page, "controls-values");

  const viewer = await newDevice({ as: await app.person("viewer") });
  await viewer.goto("/more/controls");
  await expect(viewer.getByRole("region", { name: "Every agent" })).toHaveText(/refund-limit.*50$/);
  await expect(viewer.getByRole("main").getByRole("button")).toHaveCount(0);
  expect(await viewer.content()).not.toContain("last-ticket");
});
