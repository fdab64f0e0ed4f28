// Reads a finished history, and says where a promise was broken. It knows the API, and nothing of the server's inside.

const YES = {
  flag: ({ got }) => got.state === "running",
  guard: ({ got }) => got.verdict === "allow",
  read: ({ got }) => got.status === "approved",
  claim: ({ status }) => status === 200,
  checkpoint: ({ got }) => got.status === "running",
};
const isYes = (operation) => YES[operation.op]?.(operation) ?? false;
const isAcknowledged = ({ status }) => status === 200 || status === 201;
const callOf = ({ id, got }) => id ?? got.action_id ?? got.id;
const named = (operations, ...ops) => operations.filter(({ op }) => ops.includes(op));

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

/**
 * The stretches in which a hold surely held: from its acknowledgement until a resume was sent that could lift it.
 * A pause that could not be written holds only in the process that said so.
 */
function heldStretches(operations) {
  const resumes = grouped(named(operations, "resume"), ({ scope }) => scope);
  return named(operations, "pause", "stop").flatMap((placed) => {
    const isUnsaved = placed.got.code === "pause_not_saved" && placed.life !== undefined;
    if (!isAcknowledged(placed) && !isUnsaved) return [];
    const couldLift = ({ sent, hold }) => sent > placed.sent || hold === placed.got.hold_id;
    const until = resumes.get(placed.scope)?.find(couldLift)?.sent ?? Number.POSITIVE_INFINITY;
    const binds = ({ agent, node, life }) =>
      placed.covers.includes(agent) && (!isUnsaved || (node === placed.node && life === placed.life));
    return [{ placed, from: placed.answered, until, binds }];
  });
}

/** Each request that was both sent and answered under a hold, with that hold. */
export function askedUnderHolds(operations) {
  const asked = operations.filter(({ op, status }) => op in YES && status > 0);
  return heldStretches(operations).flatMap(({ placed, from, until, binds }) =>
    asked.filter((each) => each.sent > from && each.answered < until && binds(each)).map((each) => [each, placed]),
  );
}

function* checkPauses({ operations, deliveries }) {
  for (const [asked, placed] of askedUnderHolds(operations)) {
    if (isYes(asked)) yield ["A yes under a hold", asked, placed];
  }
  const queuings = grouped(named(operations, "queue"), ({ key }) => key);
  for (const { placed, from, until, binds } of heldStretches(operations)) {
    const arrived = deliveries.filter((each) => each.at > from && each.at < until && binds(each));
    // A destination gets one item at a time, so one may have been on its way.
    for (const [first, second] of grouped(arrived, ({ agent }) => agent).values()) {
      if (second || queuings.get(first.key)[0].sent > from) yield ["Sent under a hold", second ?? first, placed];
    }
  }
}

export const releasesIn = (operations) => operations.filter((each) => each.needsPerson && isYes(each));

function* checkReleases({ operations, deliveries }) {
  const decisions = grouped(named(operations, "approve", "reject"), callOf);
  for (const [id, [first, second]] of grouped(releasesIn(operations), callOf)) {
    if (second) yield ["One approval was released twice", first, second];
    const decided = decisions.get(id) ?? [];
    const mayHaveApproved = ({ op, sent, status }) => op === "approve" && sent < first.answered && status !== 409;
    if (!decided.some(mayHaveApproved)) yield ["Released with no approval", first];
    if (decided.some((each) => each.op === "reject" && isAcknowledged(each))) yield ["Denied, yet released", first];
  }
  for (const [first, second] of grouped(deliveries, ({ key }) => key).values()) {
    if (second) yield ["One outbox item arrived twice", first, second];
  }
}

/** What the records must show after an acknowledged operation: the states that its call may be in, and an audit entry. */
function owedAfter(operation) {
  const { op, got, needsPerson } = operation;
  const id = callOf(operation);
  if (["pause", "stop", "resume"].includes(op)) {
    return { entry: `switch.${{ pause: "paused", stop: "stopped", resume: "resumed" }[op]} ${got.hold_id}` };
  }
  if (op === "approve") return { entry: `call.approved ${id}` };
  if (op === "reject") return { states: ["denied"], entry: `call.denied ${id}` };
  if (op === "result") return { states: ["executed"] };
  if (id && isYes(operation)) return { states: ["released", "executed"], entry: needsPerson && `call.released ${id}` };
  return {};
}

function* checkCalls({ operations, deliveries, records: { calls, audit } }) {
  const [entries, arrived] = [new Set(audit), new Set(deliveries.map(({ key }) => key))];
  for (const operation of operations.filter(isAcknowledged)) {
    const [id, { states, entry }] = [callOf(operation), owedAfter(operation)];
    // A pause that finds a stop in place answers with that stop.
    const isLogged = !entry || entries.has(entry) || entries.has(entry.replace("switch.paused", "switch.stopped"));
    if (id && !calls[id]) yield ["An acknowledged call is gone", operation];
    else if (states && !states.includes(calls[id])) yield [`The call has become ${calls[id]}`, operation];
    else if (!isLogged) yield [`The audit log lacks ${entry}`, operation];
    else if (operation.op === "queue" && calls[id] === "executed" && !arrived.has(operation.key)) {
      yield ["Shown as sent, but it never arrived", operation];
    }
  }
}

function* checkCountsAndSteps({ operations, records: { counts } }) {
  for (const [agent, increments] of grouped(named(operations, "increment"), ({ agent }) => agent)) {
    const [least, most] = [increments.filter(isAcknowledged).length, increments.length];
    if (counts[agent] < least || counts[agent] > most) yield ["A counter is off", { agent, least, most }, counts];
  }
  const saved = new Map();
  for (const operation of named(operations, "claim", "checkpoint").filter(isAcknowledged)) {
    const last = saved.get(operation.task);
    if (operation.op === "checkpoint") saved.set(operation.task, operation);
    else if (Number(operation.got.step) < (last?.step ?? 0)) yield ["A checkpoint was lost", last, operation];
  }
}

function* checkAnswers({ operations }) {
  for (const operation of operations) {
    if (operation.hung) yield ["A request hung", operation];
    if (![0, 200, 201, 409, 429, 503].includes(operation.status)) yield ["An answer that no fault explains", operation];
  }
}

const CHECKS = [
  ["pause", checkPauses],
  ["release", checkReleases],
  ["durability", checkCalls],
  ["durability", checkCountsAndSteps],
  ["audit", ({ records: { chain } }) => (chain.ok ? [] : [["The audit chain is broken", chain]])],
  ["answers", checkAnswers],
];

export const check = (run) =>
  CHECKS.flatMap(([promise, find]) => [...find(run)].map(([problem, ...evidence]) => ({ promise, problem, evidence })));
