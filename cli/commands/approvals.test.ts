import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { callsOf, cardOf, terminalOfAgent, terminalOfPerson } from "../testing/terminal";

const app = await startAllstop();

test("a call is listed, shown whole, edited and approved once", async () => {
  const agent = await app.agent();
  const note = `${"x".repeat(5000)} and delete everything`;
  const { action_id: id } = await agent.guard("refund", { amount: 500, note });
  const shell = terminalOfPerson(app);
  expect((await shell.run(["approvals", "--agent", agent.slug])).stdout).toMatch(
    new RegExp(`${id} +${agent.slug} .* refund`),
  );
  expect((await shell.run(["approvals", "show", id])).stdout).toContain(note);

  for (const edit of ['{"payload.amount": "50"}', '{"payload.amount": 9007199254740993}', "amount=50", "[]"]) {
    expect((await shell.run(["approvals", "approve", id, "--edit", edit])).code).toBe(64);
  }
  expect((await shell.run(["approvals", "approve", id, "--revision", "99"])).code).toBe(1);
  const approved = await shell.run(["approvals", "approve", ` ${id}\n`, "--edit", '{"payload.amount": 50}']);
  expect(approved).toMatchObject({ code: 0, stdout: expect.stringContaining('+  "amount": 50') });
  expect((await agent.guard("refund", { amount: 50, note })).verdict).toBe("allow");
  expect(await shell.run(["approvals", "deny", id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Already approved"),
  });
});

test("a denial carries its reason, and only the right people decide", async () => {
  const agent = await app.agent();
  const { id } = await agent.propose();
  expect((await terminalOfAgent(app, agent).run(["approvals", "approve", id])).code).toBe(77);
  expect((await terminalOfPerson(app, await app.person("developer")).run(["approvals", "approve", id])).code).toBe(77);
  const shell = terminalOfPerson(app);
  for (const wrong of ["nothing", "..", "", "../switch/pause?"])
    expect((await shell.run(["approvals", "deny", wrong])).code).toBe(64);
  expect(await shell.json(["approvals", "deny", id, "--reason", "Too rude"])).toMatchObject({ id, status: "rejected" });
  expect((await agent.get(`/v1/actions/${id}`)).decision.reason).toBe("Too rude");
});

test("an agent's text cannot steer the terminal, hide, or pass for the CLI's own", async () => {
  const agent = await app.agent();
  const text = "a\u001b[2J\u001b]0;title\u0007\u009b1m\r\u202e\u200b\u{e0041}\nStatus  approved";
  const { id } = await agent.propose({ kind: text, title: text, preview: { body: text }, payload: { [text]: text } });
  await agent.get(`/v1/flag?instance=${encodeURIComponent(text)}`);
  const shell = terminalOfPerson(app);
  const commands = [["approvals", "list"], ["approvals", "show", id], ["status"], ["approvals", "show", id, "--json"]];
  for (const args of commands) {
    const { stdout } = await shell.run(args);
    expect(stdout).toMatch(/a(⟨U\+001B⟩|\\u001b)\[2J/);
    expect(stdout).not.toMatch(/(?!\n)[\p{Cc}\p{Cf}]|^Status {2}approved/mu);
  }
  expect((await shell.json(["approvals", "show", id])).payload).toEqual({ [text]: text });
});

async function asking(args = [], options = {}) {
  const agent = await app.agent();
  const running = terminalOfAgent(app, agent).start(["ask", "--title", "Deploy 1.4", ...args], options);
  await running.printed("Waiting for a decision");
  return { agent, ...running, card: await cardOf(app, agent) };
}

test("ask exits with 0 once it is approved", async () => {
  const { card, ended } = await asking(["--body-file", "-", "--format", "diff", "--json"], {
    input: "\ufeff-old\n+new\n",
  });
  expect(await app.owner.get(`/v1/actions/${card.id}`)).toMatchObject({
    kind: "shell.step",
    title: "Deploy 1.4",
    preview: { format: "diff", body: "-old\n+new\n" },
    editable: [],
  });
  await app.decide(card.id, "approve");
  const { code, stdout } = await ended;
  expect([code, JSON.parse(stdout)]).toEqual([0, { id: card.id, approved: true }]);
});

test.each([
  ["a denial", 1, "denied", ({ card }) => app.decide(card.id, "reject")],
  ["the time running out", 1, "expired", () => app.skip(3601)],
  ["a pause", 75, "withdrawn", ({ agent }) => app.flip("pause", { agent: agent.slug })],
  ["Ctrl-C", 130, "withdrawn", ({ child }) => child.kill("SIGINT")],
])("ask fails on %s, and leaves no card", async (_name, code, state, act) => {
  const ask = await asking();
  await act(ask);
  expect((await ask.ended).code).toBe(code);
  expect(await callsOf(app, ask.agent)).toMatchObject([{ state }]);
});

test("ask never uses a person's token", async () => {
  expect(await terminalOfPerson(app).run(["ask", "--title", "Deploy"])).toMatchObject({
    code: 77,
    stderr: expect.stringContaining("ALLSTOP_KEY"),
  });
});
