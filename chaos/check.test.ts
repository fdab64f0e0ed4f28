import { expect, test } from "vitest";
import { check } from "./check.mjs";

const RECORDS = {
  calls: { a: "released" },
  counts: { bot: 1 },
  audit: ["switch.paused h", "switch.resumed h", "call.approved a", "call.released a"],
  chain: { ok: true },
};

/** Each request is answered before the next is sent, at 10, 20, 30 and so on, unless it says otherwise. */
const problemsIn = (steps, { deliveries = [], ...records } = {}) =>
  check({
    operations: steps.map((step, n) => {
      const times = { sent: 10 * (n + 1), answered: 10 * (n + 1) + 1 };
      return { agent: "bot", node: "a", life: 0, status: 200, got: {}, ...times, ...step };
    }),
    deliveries,
    records: { ...RECORDS, ...records },
  }).map(({ problem }) => problem);

const pause = { op: "pause", scope: "all", covers: ["bot"], got: { hold_id: "h" } };
const unsaved = { ...pause, status: 503, got: { code: "pause_not_saved" } };
const resume = { op: "resume", scope: "all", hold: "h", got: { hold_id: "h" } };
const running = { op: "flag", got: { state: "running" } };
const approve = { op: "approve", id: "a" };
const release = { op: "read", id: "a", needsPerson: true, got: { status: "approved" } };
const queue = (key) => ({ op: "queue", key, status: 0 });
const arrival = (key, at) => ({ agent: "bot", key, at });
const lost = (step) => ({ ...step, status: 0, got: {} });

test.each([
  ["a yes to a request that overlaps the pause", [pause, { ...running, sent: 5 }]],
  ["a yes once a resume has been sent", [pause, lost(resume), running]],
  ["a yes after a lost resume that names the hold", [lost(resume), pause, running]],
  ["a yes to an agent that the hold does not cover", [pause, { ...running, agent: "other" }]],
  ["a yes elsewhere after a pause that was not saved", [unsaved, { ...running, node: "b" }, { ...running, life: 1 }]],
  ["a release after an approval whose answer was lost", [lost(approve), release]],
  ["one item that was on its way", [queue("k"), pause], { deliveries: [arrival("k", 25)] }],
  ["an increment that may not have counted", [{ op: "increment" }, lost({ op: "increment" })]],
])("%s breaks nothing", (_, steps, more?) => {
  expect(problemsIn(steps, more)).toEqual([]);
});

test.each([
  ["A yes under a hold", [pause, running, resume]],
  ["A yes under a hold", [pause, { op: "claim", node: "b", life: 3 }]],
  ["A yes under a hold", [unsaved, { op: "guard", got: { verdict: "allow" } }]],
  ["Sent under a hold", [pause, queue("k")], { deliveries: [arrival("k", 25)] }],
  ["Sent under a hold", [queue("k"), queue("l"), pause], { deliveries: [arrival("k", 35), arrival("l", 36)] }],
  ["One approval was released twice", [approve, release, release]],
  ["Released with no approval", [release, approve]],
  ["One outbox item arrived twice", [queue("k")], { deliveries: [arrival("k", 15), arrival("k", 16)] }],
  ["An acknowledged call is gone", [{ op: "propose", got: { id: "b" } }]],
  ["The call has become approved", [approve, release], { calls: { a: "approved" } }],
  ["The audit log lacks switch.paused h", [pause], { audit: [] }],
  ["Shown as sent, but it never arrived", [{ op: "queue", got: { id: "a" } }], { calls: { a: "executed" } }],
  ["A counter is off", [{ op: "increment" }, { op: "increment" }]],
  [
    "A checkpoint was lost",
    [
      { op: "checkpoint", step: 2 },
      { op: "claim", got: { step: "1" } },
    ],
  ],
  ["The audit chain is broken", [], { chain: { ok: false } }],
  ["An answer that no fault explains", [{ op: "flag", status: 500 }]],
  ["A request hung", [{ ...lost(running), hung: true }]],
])("finds: %s", (problem, steps, more?) => {
  expect(problemsIn(steps, more)).toEqual([problem]);
});
