// What a sheet or a form shows after its first step.
import { codeAt } from "../../lib/testing/authenticator";
import { copied, fillIn, OWNER, problem, test } from "../fixtures";
import { LONG } from "../support/crowd";
import { newVisitor } from "./visitor";

test.describe.configure({ timeout: 3_600_000 });

const tap = (page, name: string) => page.getByRole("button", { name }).first().click();

/** A step that opens a sheet, sends its form, and waits for the words of the answer. */
const send = (opener: string, fields, submit: string, answer: string) => async (page) => {
  await tap(page, opener);
  await fillIn(page, fields, submit);
  await page.getByRole("dialog").getByText(answer).first().waitFor();
};

test("what is shown once", async ({ app, newDevice }) => {
  const visitor = await newVisitor(newDevice, app.owner);
  const token = send("Add a token", { "What is it for?": LONG.name }, "Make the token", "shown only once");
  await visitor.walk("token-made", "/more/tokens", { token });
  await visitor.walk("pause-token-made", "/more/pause-tokens", { token });
  await visitor.walk("invited", "/more/people", {
    link: send("Invite", { "Their email": LONG.email }, "Make the link", "Invite link"),
  });
  await visitor.walk("metrics-token", "/more/settings", {
    token: send("Prometheus metrics", {}, "Make the token", "shown only once"),
  });
  await visitor.walk("verified", "/activity", { intact: send("Verify", {}, "Verify now", "The log is intact") });
  await visitor.walk("agent-added", "/agents", {
    async key(page) {
      await tap(page, "Add an agent");
      await fillIn(page, { Name: LONG.agent }, "Add and show its key");
      await page.getByRole("heading", { name: LONG.agent }).waitFor();
    },
  });
});

test("two-step sign-in", async ({ owner, newDevice }) => {
  const password = { Password: OWNER.password };
  await (await newVisitor(newDevice, owner)).walk("second-step", "/more/two-step", {
    app: send("Set up an app", password, "Continue", "Key, for typing in"),
    async "recovery codes"(page) {
      await fillIn(page, { Code: codeAt(await copied(page, "Key, for typing in"), Date.now()) }, "Turn on");
      await page.getByText("Recovery codes, shown only once").waitFor();
    },
  });
  await (await newVisitor(newDevice)).walk("second-step", "/sign-in", {
    async "code asked for"(page) {
      await fillIn(page, { Email: OWNER.email, ...password }, "Sign in");
      await page.getByRole("button", { name: "Continue" }).waitFor();
    },
    async "wrong code"(page) {
      await fillIn(page, { Code: "12345" }, "Continue");
      return problem(page);
    },
  });
});

test("a rule whose conditions name controls", async ({ owner, addAgent, newDevice }) => {
  const [agent, limit] = [await addAgent("support"), "largest-refund-without-asking-in-minor-units"];
  await owner.put(`/v1/controls/${limit}`, { type: "number", value: 5000, description: LONG.reason });
  await owner.put("/v1/controls/dry-run", { type: "boolean", value: false, description: "Send nothing." });
  const when = [
    { argument: "amount_in_minor_units", op: "gt", value: `control:${limit}` },
    { control: "dry-run", op: "eq", value: false },
  ];
  await agent.rule(LONG.tool, "ask", { when });
  const { inbox_url } = await agent.guard(LONG.tool, { amount_in_minor_units: 1_248_000 });
  const visitor = await newVisitor(newDevice, owner);
  await visitor.glance("control-rule/8-its card", inbox_url);
  await visitor.glance("control-rule/9-its controls", "/more/controls");
  await visitor.walk("control-rule", "/more/access", {
    listed: async (page) => page.getByRole("button", { name: limit }),
    async opened(page) {
      await tap(page, limit);
      await page.getByRole("dialog").waitFor();
    },
    async "tried on past calls"(page) {
      await page.getByRole("radio", { name: "Deny" }).check();
      await fillIn(page, {}, "Try it on past calls");
      await page.getByText("Each call", { exact: true }).click();
      return page.getByRole("region", { name: "Past calls" });
    },
    async removing(page) {
      await tap(page, "Remove this rule");
      await page.getByRole("dialog", { name: "Remove this rule" }).waitFor();
    },
  });
});

test("many agents and many calls at once", async ({ app, addAgent, newDevice }) => {
  const slugs = Array.from({ length: 50 }, (_, n) => (n % 5 ? `worker-${n}` : LONG.agent.slice(0, -2) + (n + 10)));
  const agents = await Promise.all(slugs.map((slug) => addAgent(slug)));
  const calls = await Promise.all([...agents, agents[0]].map((agent) => agent.propose()));
  const visitor = await newVisitor(newDevice, app.owner);
  await visitor.walk("selected", "/approvals", {
    async "older calls fail"(page) {
      await page.route(/\/v1\/actions\?/, (route) => route.abort());
      await tap(page, "Older calls");
      return problem(page);
    },
    async approving(page) {
      await tap(page, "Select");
      await tap(page, "Select these");
      await tap(page, "Approve 50");
      await page.getByRole("dialog").waitFor();
    },
    async "someone was first"(page) {
      await app.decide(
        calls
          .map(({ id }) => id)
          .sort()
          .at(-1),
        "reject",
      );
      await fillIn(page, {}, "Approve 50 calls");
      return problem(page);
    },
  });
  await app.flip("pause");
  await visitor.walk("resuming", "/", {
    async folded(page) {
      await tap(page, "Resume everything");
      await page.getByRole("dialog").waitFor();
    },
    async "one kept paused"(page) {
      await page.getByText("Keep some paused").click();
      await page.getByRole("switch").first().uncheck();
      return page.getByRole("switch").first();
    },
  });
});
