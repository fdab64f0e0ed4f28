import { describe, expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { unique } from "@/lib/testing/client";

const app = await startAllstop();
const { owner } = app;

const description = "How much to attempt.";
const MODE = { type: "enum", options: ["careful", "normal"], value: "normal", description };
const LIMIT = { type: "number", value: 50, description };

async function newControl(terms) {
  const name = unique("control");
  const path = `/v1/controls/${name}`;
  await owner.put(path, terms);
  return {
    name,
    path,
    key: `control:${name}`,
    seenBy: async (agent) => (await agent.get(`/v1/values/control:${name}`)).value,
  };
}

describe("a value is read as it was meant", () => {
  test.each([
    [{ type: "boolean", value: false }, false],
    [{ type: "Boolean", value: " True " }, true],
    [{ type: "number", value: "12.5" }, 12.5],
    [{ type: "number", value: 0 }, 0],
    [{ type: "string", value: " Back soon\r\n" }, "Back soon"],
    [{ type: "string", value: "" }, ""],
    [{ type: "enum", options: [" Careful ", "normal"], value: "CAREFUL" }, "Careful"],
  ])("%j", async (terms, value) => {
    const control = await newControl({ description, ...terms });
    expect(await control.seenBy(await app.agent())).toBe(value);
  });
});

describe("bad input is refused by its field, and changes nothing", () => {
  test.each([
    [{ ...MODE, value: "wild" }, "value: must be one of careful, normal"],
    [{ ...MODE, options: undefined }, "options: must be given"],
    [{ ...MODE, options: ["normal", "Normal "] }, "options: must all differ"],
    [{ ...LIMIT, options: ["a"] }, "options: must be given"],
    [{ ...LIMIT, value: "1,500" }, "value:"],
    [{ ...LIMIT, value: "" }, "value:"],
    [{ ...LIMIT, value: "9007199254740993" }, "value: is too large"],
    [{ ...LIMIT, type: "boolean", value: "maybe" }, "value: must be one of true, false"],
    [{ ...LIMIT, type: "string", value: "a\0" }, "NUL"],
    [{ ...LIMIT, description: " " }, "description: must not be empty"],
    [{ ...LIMIT, value: 1, agnet: "bot" }, "agnet"],
    [{ ...LIMIT, value: 1, agent: "" }, "agent:"],
  ])("%j", async (terms, message) => {
    const control = await newControl(LIMIT);
    const answer = await owner.send("PUT", control.path, terms);
    expect([answer.status, answer.body.message]).toEqual([400, expect.stringContaining(message)]);
    expect(await control.seenBy(await app.agent())).toBe(50);
  });
});

test("an agent's own control comes first, and no other agent sees it", async () => {
  const [one, other] = [await app.agent(), await app.agent()];
  const limit = await newControl(LIMIT);
  await owner.put(`/v1/controls/Control:${limit.name.toUpperCase()}`, { ...LIMIT, value: 5, agent: one.slug });
  const listed = async (caller, query = "") =>
    (await caller.get(`/v1/controls${query}`)).controls
      .filter(({ key }) => key === limit.key)
      .map(({ value }) => value);

  expect(await listed(one)).toEqual([5]);
  expect(await listed(other, `?agent=${one.slug}`)).toEqual([50]);
  expect(await listed(owner, `?agent=${one.slug}`)).toEqual([5]);
  expect(await listed(owner)).toEqual([50, 5]);
  expect(await owner.status("PUT", limit.path, { ...LIMIT, agent: "nobody" })).toBe(404);

  await owner.delete(`${limit.path}?agent=${one.slug}`);
  expect(await listed(one)).toEqual([50]);
  expect(await owner.status("DELETE", `${limit.path}?agent=${one.slug}`)).toBe(404);
  await owner.delete(limit.path);
  expect(await listed(one)).toEqual([]);
});

test("every change is audited with its old and new value, and a repeat is no change", async () => {
  const limit = await newControl(LIMIT);
  await owner.put(limit.path, LIMIT);
  await owner.patch(limit.path, { value: 20 });
  await owner.put(limit.path, { ...LIMIT, value: 20, description: "In euros." });
  await owner.delete(limit.path);
  const { items } = await owner.get(`/v1/audit?subject=${limit.name}`);
  expect(items.map(({ event, detail }) => [event, detail.from, detail.to]).reverse()).toEqual([
    ["control.set", undefined, 50],
    ["control.set", 50, 20],
    ["control.set", 20, 20],
    ["control.removed", 20, undefined],
  ]);
  expect(items[1].detail).toMatchObject({ old_definition: { description }, definition: { description: "In euros." } });
});

test("a stale screen changes nothing", async () => {
  const limit = await newControl(LIMIT);
  await owner.patch(limit.path, { value: 0, from: 50 });
  await owner.patch(limit.path, { value: 0, from: 50 });
  const stale = await owner.send("PATCH", limit.path, { value: 51, from: 50 });
  expect([stale.status, stale.body.message]).toEqual([409, expect.stringContaining("sam@example.com set this to 0")]);
  expect(await owner.status("PUT", limit.path, { ...LIMIT, from: 50 })).toBe(409);
  expect(await owner.status("PUT", limit.path, { ...LIMIT, only_new: true })).toBe(409);
  expect(await limit.seenBy(await app.agent())).toBe(0);
});

test("control:paused mirrors the holds that cover the agent, and cannot be set", async () => {
  const [held, free] = [await app.agent({ tags: ["night"] }), await app.agent()];
  await app.flip("pause", { tag: "night" });
  const paused = async (caller) =>
    (await caller.get("/v1/controls")).controls.find(({ key }) => key === "control:paused").value;
  expect([await paused(held), await paused(free), await paused(owner)]).toEqual([true, false, false]);
  await app.flip("stop");
  expect([await paused(free), await paused(owner)]).toEqual([true, true]);
  for (const method of ["PUT", "PATCH", "DELETE"]) {
    const answer = await owner.send(method, "/v1/controls/Paused", { type: "boolean", value: false, description });
    expect([answer.status, answer.body.message]).toEqual([400, expect.stringContaining("mirrors the switch")]);
  }
});

describe("a control that a rule names", () => {
  async function expectRefused(method, path, terms, words) {
    const { status, body } = await owner.send(method, path, terms);
    expect([status, body.code, body.message]).toEqual([409, "control_in_use", expect.stringContaining(words)]);
  }

  test("steers the gate, and is neither removed nor retyped until the rule goes", async () => {
    const agent = await app.agent();
    const limit = await newControl(LIMIT);
    const rule = await agent.rule("refund", "deny", { when: [{ argument: "amount", op: "gt", value: limit.key }] });
    expect((await agent.guard("refund", { amount: 30 })).verdict).toBe("escalate");
    await owner.patch(limit.path, { value: 20 });

    await expectRefused(
      "DELETE",
      limit.path,
      undefined,
      `the rule for refund asks whether amount is over the control ${limit.name}`,
    );
    await expectRefused("PUT", limit.path, MODE, "change from number to enum");
    await expectRefused("PUT", limit.path, { ...MODE, agent: agent.slug }, "change from number to enum");
    await owner.put(limit.path, { ...MODE, agent: (await app.agent()).slug });
    expect((await agent.guard("refund", { amount: 30 })).verdict).toBe("block");

    await owner.delete(`/v1/rules/${rule.id}`);
    await owner.delete(limit.path);
  });

  test("keeps the options that the rule compares it with, for every agent", async () => {
    const { slug } = await app.agent();
    const mode = await newControl(MODE);
    await owner.post("/v1/rules", {
      tool: unique("tool"),
      access: "deny",
      when: [{ control: mode.name, op: "in", value: ["careful"] }],
    });
    const without = { ...MODE, options: ["Careful", "normal"] };
    await expectRefused("PUT", mode.path, without, 'lose the option "careful"');
    await expectRefused("PUT", mode.path, { ...without, agent: slug }, 'lose the option "careful"');

    await owner.put(mode.path, { ...MODE, options: ["careful", "bold"], value: "bold", agent: slug });
    await owner.delete(`${mode.path}?agent=${slug}`);
  });

  test("is compared only with what it can be, however that is typed", async () => {
    const agent = await app.agent();
    const [mode, limit] = [await newControl(MODE), await newControl(LIMIT)];
    await owner.patch(mode.path, { value: "careful" });
    const when = (value) => [
      { control: limit.name, op: "in", value: [`${LIMIT.value}`] },
      { control: mode.name, op: "eq", value },
    ];
    const slip = await owner.send("POST", "/v1/rules", { tool: "wipe", access: "deny", when: when("carful") });
    expect([slip.status, slip.body.message]).toEqual([422, expect.stringMatching(/when\.1\.value: .*careful/)]);
    await agent.rule("wipe", "deny", { when: when(" Careful") });
    expect((await agent.guard("wipe")).code).toBe("denied_by_rule");
  });

  test("is free once the rule has lapsed", async () => {
    const mode = await newControl(MODE);
    await (await app.agent()).rule("mail", "ask", {
      when: [{ control: mode.name, op: "eq", value: "careful" }],
      expires_in: 60,
    });
    await expectRefused("DELETE", mode.path, undefined, "be removed");
    app.skip(61);
    await owner.delete(mode.path);
  });
});
