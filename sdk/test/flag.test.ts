import { expect, test, vi } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually } from "@/lib/testing/client";
import { PausedError, StoppedError } from "../src/index";
import { connect, outcome } from "./connect";
import { startRelay } from "./relay";

const app = await startAllstop();

/** Work that goes on until the test lets it end. */
async function started(begin) {
  const job = {};
  job.result = begin((signal) => new Promise((end) => Object.assign(job, { signal, end })));
  await eventually(() => job.end);
  return job;
}

test("the roll call says finishing while anything runs, confirmed after, and away after sign-off", async () => {
  const { allstop, flip, rollSays, allow, roll } = await connect(app);
  await allow("read");
  const task = await started((job) => allstop.work(job));
  const call = await started((job) => allstop.gate("read", (_, { signal }) => job(signal))({}));
  await flip("pause");
  await rollSays("finishing");
  expect([task.signal.aborted, call.signal.aborted]).toEqual([false, false]);

  task.end();
  await task.result;
  await allstop.flag.check();
  expect(await roll()).toMatchObject([{ status: "finishing", id: allstop.flag.instance }]);
  call.end();
  await rollSays("confirmed");

  await flip("resume");
  await allstop.close();
  expect(await roll()).toMatchObject([{ status: "away" }]);
});

test("closing waits for running work, starts no more, and may be called from that work", async () => {
  const { allstop, another, roll, rollSays } = await connect(app);
  const task = await started((job) => allstop.work(job));
  const closed = allstop.close();
  await expect(allstop.work(() => {})).rejects.toMatchObject({ code: "closed" });
  expect(await roll()).toMatchObject([{ status: "running" }]);
  task.end();
  await closed;

  const second = another();
  await second.loop(() => second.close(), { everySeconds: 0 });
  await rollSays("away");
});

test("a stop aborts work, and a resume brings a new signal", async () => {
  const { allstop, flip } = await connect(app);
  const states = [];
  allstop.flag.onChange(({ state }) => states.push(state));
  const task = await started((job) => allstop.work(job));
  await flip("stop");
  await eventually(() => task.signal.aborted);
  expect(task.signal.reason).toBeInstanceOf(StoppedError);
  task.end();

  const running = allstop.flag.untilRunning();
  await flip("resume");
  await running;
  expect(await allstop.work((signal) => signal.aborted)).toBe(false);
  expect(states).toEqual(["running", "stopped", "running"]);
});

test("no task starts after a pause is acknowledged, even before the poll has heard of it", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, flip } = await connect(app, { url: relay.url });
  await allstop.flag.untilRunning();
  relay.fault = ({ url }) => (url.includes("wait=") ? "silent" : undefined);
  await flip("pause");
  const task = vi.fn();
  await expect(allstop.work(task)).rejects.toBeInstanceOf(PausedError);
  expect(task).not.toHaveBeenCalled();
});

test("the loop logs each skip and each failure, and goes on", async () => {
  const { allstop, flip, lines } = await connect(app);
  await flip("pause");
  const task = vi.fn().mockRejectedValueOnce(new Error("Out of paper"));
  const abort = new AbortController();
  const ended = allstop.loop(task, { everySeconds: 0.01, signal: abort.signal });
  await eventually(() => lines.length >= 2);
  expect(lines.slice(0, 2)).toEqual(Array(2).fill("skipped: This agent is paused: A test"));
  expect(task).not.toHaveBeenCalled();

  await flip("resume");
  await eventually(() => task.mock.calls.length >= 3);
  expect(lines.at(-1)).toBe("failed: Out of paper");
  abort.abort();
  await ended;
  await expect(allstop.loop(task, {})).rejects.toThrow("everySeconds");
});

test("a connection that goes silent is a pause when the lease ends, never a stop, and heals unaided", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, flip } = await connect(app, { url: relay.url, leaseSeconds: 3 });
  const task = await started((job) => allstop.work(job));
  relay.fault = () => "silent";
  await flip("pause");
  await eventually(() => !allstop.flag.status.enabled);
  expect(allstop.flag.status).toMatchObject({ state: "paused", error: { code: "unreachable" } });
  await expect(allstop.work(() => {})).rejects.toBeInstanceOf(PausedError);
  expect(task.signal.aborted).toBe(false);

  relay.fault = () => undefined;
  await eventually(() => allstop.flag.status.error.code === "paused");
  await flip("resume");
  await allstop.flag.untilRunning();
  task.end();
});

test("a stop reaches the calls of every sub-agent, and of one that starts afterwards", async () => {
  const { allstop, another, allow, flip } = await connect(app);
  await allow("read");
  const run = vi.fn();
  const children = [allstop, another()].map((each) => each.gate("read", run));
  for (const read of children) await read({});
  await flip("stop");
  children.push(another().gate("read", run));
  for (const read of children) expect(await outcome(read({}))).toBeInstanceOf(StoppedError);
  expect(run).toHaveBeenCalledTimes(2);
});

test("a key that is revoked ends the lease, and says so", async () => {
  const { allstop, agent } = await connect(app);
  await allstop.flag.untilRunning();
  await app.owner.delete(`/v1/agents/${agent.slug}/key`);
  await eventually(() => !allstop.flag.status.enabled);
  expect(allstop.flag.status).toMatchObject({ state: "paused", error: { cause: { status: 401 } } });
});

test("a task that a hold skips does not change when the instance stopped", async () => {
  const { allstop, flip, roll, rollSays } = await connect(app);
  await allstop.flag.check();
  await flip("pause");
  await rollSays("confirmed");
  await allstop.flag.check();
  const [{ seconds_to_stop }] = await roll();
  app.skip(5);
  await expect(allstop.work(() => {})).rejects.toThrow(PausedError);
  await allstop.flag.check();
  expect(await roll()).toMatchObject([{ status: "confirmed", seconds_to_stop }]);
});
