import { describe, expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";

const app = await startAllstop();

const claim = (agent, instance, more = {}) =>
  agent.send("POST", "/v1/runs/claim", { task_id: "task", instance, ...more });
const save = (agent, id, step, more = {}) => agent.send("POST", `/v1/runs/${id}/checkpoint`, { step, ...more });
const finish = (agent, id, status = "done") => agent.send("POST", `/v1/runs/${id}/finish`, { status });
const read = (id) => app.owner.get(`/v1/runs/${id}`);
const outcome = ({ status, body }) => [status, body?.code ?? body?.status];

async function claimedRun(more = {}) {
  const agent = await app.agent();
  return { agent, id: (await claim(agent, "a", more)).body.run_id };
}

describe("under a hold", () => {
  test("a run is saved and let go, and after resume exactly one instance goes on from there", async () => {
    const { agent, id } = await claimedRun();
    await app.flip("pause", { reason: "Odd totals" });
    const saved = await save(agent, id, "review", { payload: { tables: 4 } });
    expect(saved.body).toEqual({ status: "paused", reason: "Odd totals" });
    expect(await read(id)).toMatchObject({ status: "paused", step: "review" });
    for (const more of [{}, { task_id: "new" }, { task_id: null }]) {
      expect(outcome(await claim(agent, "b", more))).toEqual([409, "paused"]);
    }

    await app.flip("resume");
    const answers = await Promise.all([..."bcdefgh"].map((instance) => claim(agent, instance)));
    const winners = answers.filter(({ status }) => status === 200);
    expect(winners.map(({ body }) => [body.step, body.payload])).toEqual([["review", { tables: 4 }]]);
    expect(outcome(await save(agent, id, "late"))).toEqual([409, "claim_lost"]);
    expect(outcome(await save(agent, winners[0].body.run_id, "next"))).toEqual([200, "running"]);
  });

  test("no claim that is sent after the pause was acknowledged succeeds, and none is missing from the roll", async () => {
    const agent = await app.agent();
    const racing = [..."abcdef"].map((name) => claim(agent, name, { task_id: name }));
    await app.flip("pause");
    expect((await claim(agent, "late", { task_id: "late" })).status).toBe(409);
    const granted = (await Promise.all(racing)).filter(({ status }) => status === 200).map(({ body }) => body.task_id);
    const { instances } = await app.owner.get(`/v1/roll-call?agent=${agent.slug}`);
    expect(instances.filter(({ status }) => status === "silent").map(({ id }) => id)).toEqual(granted);
  });

  test("a holder that was told to let go is told so again after resume, and its progress is kept", async () => {
    const { agent, id } = await claimedRun();
    await app.flip("pause");
    await save(agent, id, "one");
    await app.flip("resume");
    expect(outcome(await save(agent, id, "one"))).toEqual([200, "paused"]);
    expect(outcome(await save(agent, id, "two"))).toEqual([200, "paused"]);
    expect((await claim(agent, "b")).body.step).toBe("two");
  });

  test("a stopped run goes on only when it is named", async () => {
    const { agent, id } = await claimedRun();
    await app.flip("stop");
    expect(outcome(await save(agent, id, "one"))).toEqual([200, "stopped"]);
    await app.flip("resume");
    expect((await claim(agent, "b", { task_id: undefined })).status).toBe(204);
    expect((await claim(agent, "b")).body.step).toBe("one");
  });

  test("an instance with a claimed run is not confirmed until it has let go and asked again", async () => {
    const { agent, id } = await claimedRun();
    const standing = async () => (await app.owner.get(`/v1/roll-call?agent=${agent.slug}`)).instances[0];
    await app.flip("pause");
    expect((await standing()).status).toBe("silent");
    await agent.get("/v1/flag?instance=a");
    expect((await standing()).status).toBe("finishing");
    app.skip(20);
    await save(agent, id, "one");
    expect((await standing()).status).toBe("finishing");
    await agent.get("/v1/flag?instance=a");
    expect((await standing()).status).toBe("confirmed");
    expect((await standing()).seconds_to_stop).toBeGreaterThanOrEqual(20);
  });

  test("a lapse confirms nothing", async () => {
    const { agent, id } = await claimedRun();
    await app.flip("pause");
    await agent.get("/v1/flag?instance=a");
    app.skip(46);
    await eventually(async () => (await read(id)).status === "lapsed");
    expect((await app.owner.get(`/v1/roll-call?agent=${agent.slug}`)).confirmed).toBe(0);
  });
});

describe("a claim", () => {
  test("lapses when its instance goes quiet, and the old holder's writes are refused", async () => {
    const { agent, id } = await claimedRun();
    await save(agent, id, "one", { payload: 1 });
    app.skip(30);
    expect(outcome(await claim(agent, "b"))).toEqual([409, "already_claimed"]);
    app.skip(16);
    expect(outcome(await save(agent, id, "two", { payload: 2 }))).toEqual([409, "claim_lost"]);
    await eventually(async () => (await read(id)).status === "lapsed");

    const { body: next } = await claim(agent, "b", { task_id: undefined });
    expect(next).toMatchObject({ task_id: "task", step: "one", payload: 1 });
    expect(outcome(await save(agent, id, "two"))).toEqual([409, "claim_lost"]);
    expect(outcome(await finish(agent, id))).toEqual([409, "claim_lost"]);
    expect(await read(next.run_id)).toMatchObject({ id, status: "running", instance: "b", step: "one" });
  });

  test.each([
    ["reading the flag", (agent) => agent.get("/v1/flag?instance=a&activity=working")],
    ["saving the same checkpoint", (agent, id) => save(agent, id, "long")],
  ])("is kept through a long step by %s", async (_, keepAlive) => {
    const { agent, id } = await claimedRun();
    await save(agent, id, "long");
    for (let round = 0; round < 5; round++) {
      app.skip(25);
      await keepAlive(agent, id);
    }
    expect(outcome(await claim(agent, "b"))).toEqual([409, "already_claimed"]);
    expect((await read(id)).timeline.map(({ kind }) => kind)).toEqual(["claim", "checkpoint"]);
  });

  test("lasts as long as was asked for", async () => {
    const { agent, id } = await claimedRun({ lapse_seconds: 600 });
    app.skip(500);
    expect(outcome(await save(agent, id, "one"))).toEqual([200, "running"]);
    app.skip(601);
    expect((await claim(agent, "b")).status).toBe(200);
  });

  test("ends at once when its instance signs off", async () => {
    const { agent } = await claimedRun();
    app.skip(1);
    await agent.get("/v1/flag?instance=a&activity=exited");
    expect((await claim(agent, "b")).status).toBe(200);
  });

  test("is replaced when the same instance claims again", async () => {
    const { agent, id } = await claimedRun();
    const { body: again } = await claim(agent, " a ");
    expect(outcome(await save(agent, id, "one"))).toEqual([409, "claim_lost"]);
    expect(outcome(await save(agent, again.run_id, "one"))).toEqual([200, "running"]);
  });
});

test("a task that is done stays done, also once its timeline has gone; one that failed can be tried again", async () => {
  const { agent, id } = await claimedRun();
  await save(agent, id, "one", { payload: { at: 1 } });
  await save(agent, id, "two");
  await finish(agent, id, "failed");
  const { body: retry } = await claim(agent, "b");
  expect(retry).toMatchObject({ step: "two", payload: { at: 1 } });

  for (const attempt of ["done", " Done "])
    expect(outcome(await finish(agent, retry.run_id, attempt))).toEqual([200, "done"]);
  expect(outcome(await finish(agent, retry.run_id, "failed"))).toEqual([409, "run_finished"]);
  expect(outcome(await save(agent, retry.run_id, "three"))).toEqual([409, "run_finished"]);

  app.skip(31 * 86_400);
  await eventually(async () => (await read(id)).truncated);
  expect(await read(id)).toMatchObject({ timeline: [], payload: null });
  expect(outcome(await claim(agent, "c"))).toEqual([409, "run_done"]);
});

test("a null payload clears the saved one, also at a step that was just saved without any", async () => {
  const { agent, id } = await claimedRun();
  await save(agent, id, "one", { payload: { at: 1 } });
  await save(agent, id, "two");
  await save(agent, id, "two", { payload: null });
  expect(await read(id)).toMatchObject({ step: "two", payload: null });
});

test("the timeline has each step and call, across claims, and the place where the hold arrived", async () => {
  const { agent, id } = await claimedRun();
  await agent.rule("table.copy", "allow", { reversibility: "reversible" });
  await agent.guard("table.copy", { table: 1 }, { run_id: id });
  await save(agent, id, "one", { artifacts: [{ name: "Plan", format: "Markdown", body: "# Plan" }] });
  await app.flip("pause", { reason: "Odd totals" });
  await save(agent, id, "two", { artifacts: { tests: "4 passed", counts: { rows: 4 } } });
  await app.flip("resume");
  await app.flip("pause");
  await app.flip("resume");
  await agent.guard("table.drop", {}, { run_id: (await claim(agent, "b")).body.run_id });
  await (await app.agent()).guard("other.agent", {}, { run_id: id });

  expect((await read(id)).timeline).toMatchObject([
    { kind: "claim", instance: "a", step: null },
    { kind: "call", tool: "table.copy", reversibility: "reversible", state: "released" },
    { kind: "checkpoint", step: "one", artifacts: [{ name: "Plan", format: "markdown", body: "# Plan" }] },
    { kind: "hold", step: "one", hold: { kind: "pause", reason: "Odd totals", placed_by: "sam@example.com" } },
    { kind: "checkpoint", status: "paused", artifacts: [{ body: "4 passed" }, { body: '{\n  "rows": 4\n}' }] },
    { kind: "claim", instance: "b", step: "two" },
    { kind: "call", tool: "table.drop", state: "waiting" },
  ]);
});

test("a viewer sees no payload or artifact, and another agent nothing at all", async () => {
  const { agent, id } = await claimedRun();
  await save(agent, id, "one", { payload: "secret", artifacts: { secret: "secret" } });
  const viewer = await app.person("viewer");
  for (const path of ["/v1/runs", `/v1/runs/${id}`]) {
    const { text } = await viewer.send("GET", path);
    expect([text.includes(id), text.includes("secret")]).toEqual([true, false]);
  }

  const other = await app.agent();
  expect((await other.get(`/v1/runs?agent=${agent.slug}`)).items).toEqual([]);
  const answers = [await other.send("GET", `/v1/runs/${id}`), await save(other, id, "x"), await finish(other, id)];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
  expect((await claim(other, "a")).body).toMatchObject({ step: null, payload: null });
});

describe("quotas", () => {
  test("old artifacts make way, and the newest checkpoint is always kept", async () => {
    const { agent, id } = await claimedRun();
    const artifacts = [..."abc"].map((name) => ({ name, body: "x".repeat(260_000) }));
    for (let step = 1; step <= 8; step++) expect((await save(agent, id, step, { artifacts })).status).toBe(200);
    const { timeline, truncated } = await read(id);
    expect([truncated, timeline.map(({ step }) => step)]).toEqual([true, ["4", "5", "6", "7", "8"]]);
  });

  test("an agent has at most 1,000 unfinished runs", async () => {
    const { agent, id } = await claimedRun({ lapse_seconds: 3600 });
    for (let start = 1; start < 1000; start += 111) {
      await Promise.all(Array.from({ length: 111 }, (_, at) => claim(agent, "a", { task_id: start + at })));
    }
    expect(outcome(await claim(agent, "a", { task_id: "more" }))).toEqual([429, "too_many_runs"]);
    await finish(agent, id);
    expect((await claim(agent, "a", { task_id: "more" })).status).toBe(200);
  });

  test.each([
    [{ step: " " }, "step"],
    [{ payload: "x".repeat(300_000) }, "payload"],
    [{ artifacts: [{ name: "a", format: "html", body: "" }] }, "artifacts.0.format"],
    [{ artifacts: "plan" }, "artifacts"],
  ])("a bad checkpoint is refused by name, and the last good one stays: %#", async (bad, path) => {
    const { agent, id } = await claimedRun();
    await save(agent, id, "good", { payload: 1 });
    const { status, body } = await save(agent, id, "bad", bad);
    expect([status, body.issues[0].path]).toEqual([400, path]);
    expect(await read(id)).toMatchObject({ step: "good", payload: 1 });
  });
});
