import { expect, test, vi } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { PausedError, StoppedError, UnreachableError } from "../src/index";
import { connect, outcome } from "./connect";
import { loseOnce, startRelay } from "./relay";

const app = await startAllstop();

async function world(options?) {
  const connected = await connect(app, options);
  const runs = async () => (await app.owner.get(`/v1/runs?agent=${connected.agent.slug}`)).items;
  const whole = async () => app.owner.get(`/v1/runs/${(await runs())[0].id}`);
  return { ...connected, runs, whole };
}

test("a pause lets the step finish and saves it, and another instance goes on from there", async () => {
  const { allstop, another, flip, rollSays, runs, whole } = await world();
  const draft = vi.fn(async ({ signal }) => {
    await flip("pause");
    return { text: "Hello", on: new Date(0), aborted: signal.aborted };
  });
  const send = vi.fn();
  const task = async ({ step, taskId }) => {
    const drafted = await step("draft", draft, { artifacts: ({ text }) => ({ draft: text }) });
    await step("send", () => send(taskId, drafted));
  };
  await expect(allstop.run(42, task)).rejects.toBeInstanceOf(PausedError);
  await rollSays("confirmed");
  expect(await runs()).toMatchObject([{ status: "paused", step: "draft" }]);
  await expect(allstop.run(42, task)).rejects.toBeInstanceOf(PausedError);

  await flip("resume");
  const second = another();
  expect([await second.resume(task), await second.resume(task)]).toEqual([true, false]);
  expect(draft).toHaveBeenCalledOnce();
  expect(send.mock.calls).toEqual([["42", { text: "Hello", on: new Date(0), aborted: false }]]);
  const { status, timeline } = await whole();
  expect(status).toBe("done");
  expect(timeline.flatMap((entry) => entry.artifacts ?? [])).toMatchObject([{ name: "draft", body: "Hello" }]);
  await expect(allstop.run(" 42 ", task)).rejects.toMatchObject({ code: "run_done" });
});

test.each([
  ["gate", (allstop) => allstop.gate("mail", () => "sent")({})],
  ["propose", (allstop) => allstop.propose({ kind: "mail", title: "Mail" }, () => "sent")],
])("%s: a call that waits in a step is the run's, and keeps its card through a pause", async (_, call) => {
  const { allstop, card, flip, rollSays, whole, calls } = await world();
  const task = (run) => run.step("send", () => call(allstop));
  const first = outcome(allstop.run("a", task));
  const { id } = await card();
  await flip("pause");
  expect(await first).toBeInstanceOf(PausedError);
  await rollSays("confirmed");

  await flip("resume");
  const second = allstop.run("a", task);
  await app.decide(id, "approve");
  expect(await second).toBe("sent");
  expect(await calls("&status=pending")).toEqual([]);
  expect((await whole()).timeline).toContainEqual(expect.objectContaining({ kind: "call", action_id: id }));
});

test("a stop aborts the step, and its run is taken up only by name", async () => {
  const { allstop, flip, runs } = await world();
  const work = vi.fn().mockImplementationOnce(async ({ signal }) => {
    await flip("stop");
    await eventually(() => signal.aborted);
    throw new Error("The socket was closed");
  });
  const task = (run) => run.step("work", work);
  await expect(allstop.run("a", task)).rejects.toBeInstanceOf(StoppedError);
  expect(await runs()).toMatchObject([{ status: "stopped" }]);
  await flip("resume");
  expect(await allstop.resume(task)).toBe(false);
  await allstop.run("a", task);
  const [first, second] = work.mock.calls.map(([{ key }]) => key);
  expect(second).toBe(first);
});

test("a task that catches the hold is not done, and its parallel steps are all saved", async () => {
  const { allstop, flip, runs } = await world();
  const quick = vi.fn(() => eventually(() => slow.mock.calls.length).then(() => flip("pause")));
  const slow = vi.fn(() => eventually(async () => (await runs())[0].status === "paused"));
  const task = (run) => Promise.all([run.step("quick", quick), run.step("slow", slow)]).catch(() => "caught");
  await expect(allstop.run("a", task)).rejects.toBeInstanceOf(PausedError);
  await flip("resume");
  expect((await allstop.run("a", task))[1]).toBe(true);
  expect([quick.mock.calls.length, slow.mock.calls.length]).toEqual([1, 1]);
});

test("a failed run keeps its steps for the next try", async () => {
  const { allstop, runs } = await world();
  const [first, second] = [vi.fn(), vi.fn().mockRejectedValueOnce(new Error("Out of paper"))];
  const task = (run) => run.step("first", first).then(() => run.step("second", second));
  await expect(allstop.run("a", task)).rejects.toThrow("Out of paper");
  expect(await runs()).toMatchObject([{ status: "failed", step: "first" }]);
  await allstop.run("a", task);
  expect([first.mock.calls.length, second.mock.calls.length]).toEqual([1, 2]);
});

test("a task runs in one place at a time", async () => {
  const { allstop, another } = await world();
  const task = vi.fn();
  await allstop.run("a", async () => {
    for (const each of [allstop, another()]) {
      await expect(each.run("a", task)).rejects.toMatchObject({ code: "already_claimed" });
    }
  });
  expect(task).not.toHaveBeenCalled();
});

test("a name used twice is refused, and a step whose result cannot be kept does not run again", async () => {
  const { allstop } = await world();
  const twice = (run) => run.step("mail", () => 1).then(() => run.step("mail", () => 2));
  await expect(allstop.run("twice", twice)).rejects.toThrow('Two steps are named "mail"');
  await expect(allstop.run(" ", twice)).rejects.toThrow("task id");

  for (const [id, result] of [new Map(), "x".repeat(300_000)].entries()) {
    const work = vi.fn(() => result);
    for (const _ of [1, 2]) {
      await expect(allstop.run(id, (run) => run.step("a", work))).rejects.toMatchObject({ code: "result_not_kept" });
    }
    expect(work).toHaveBeenCalledOnce();
  }
});

test("a step that ends during an outage is saved afterwards, and the run is let go", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, another, runs } = await world({ url: relay.url, retrySeconds: 0, timeoutSeconds: 2 });
  const work = vi.fn(() => {
    relay.fault = ({ url }) => (url.endsWith("/checkpoint") ? "silent" : undefined);
  });
  const task = (run) => run.step("work", work);
  await expect(allstop.run("a", task)).rejects.toBeInstanceOf(UnreachableError);
  relay.fault = () => undefined;
  await eventually(async () => (await runs())[0].status === "paused");
  expect(await another({ url: app.origin, timeoutSeconds: 10 }).resume(task)).toBe(true);
  expect(work).toHaveBeenCalledOnce();
});

test("closing lets go at the next step, and a claim whose answer was lost is found again", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, another, runs } = await world({ url: relay.url });
  const last = vi.fn();
  const task = (run) => run.step("first", () => allstop.close()).then(() => run.step("last", last));
  await expect(allstop.run("a", task)).rejects.toMatchObject({ code: "closed" });
  await eventually(async () => (await runs())[0].status === "paused");

  const second = another();
  loseOnce(relay, /claim$/);
  await expect(second.resume(task)).rejects.toBeInstanceOf(UnreachableError);
  expect(await second.resume(task)).toBe(true);
  expect(last).toHaveBeenCalledOnce();
});

test("a run that another client saved is left as it was", async () => {
  const { allstop, agent, whole } = await world();
  const { run_id } = await agent.post("/v1/runs/claim", { task_id: "a", instance: "python" });
  await agent.post(`/v1/runs/${run_id}/checkpoint`, { step: "half", payload: { page: 3 }, let_go: true });
  await expect(allstop.resume(() => {})).rejects.toMatchObject({ code: "foreign_run" });
  expect(await whole()).toMatchObject({ status: "paused", step: "half", payload: { page: 3 } });
});
