// A small agent that obeys the switch and asks before it sends. It needs nothing but Node:
//
//   ALLSTOP_URL=http://127.0.0.1:3000 ALLSTOP_KEY=... node examples/agent.mjs
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const url = (process.env.ALLSTOP_URL?.trim() || "http://127.0.0.1:3000").replace(/\/+$/, "");
const key = process.env.ALLSTOP_KEY?.trim();
const everySeconds = Number(process.env.EVERY_SECONDS?.trim() || 10);
const instance = `${hostname()}-${process.pid}`;

// Under half the lease, so that one answer still holds when the next is due.
const WAIT_SECONDS = 10;

const log = (line) => console.log(`${new Date().toISOString()} ${line}`);

function quit(problem) {
  console.error(problem);
  process.exit(1);
}

if (!key) quit("Set ALLSTOP_KEY to the key that Allstop showed when you added the agent.");
if (!URL.canParse(url) || !/^https?:/i.test(url)) quit(`ALLSTOP_URL must be an http or https address, not "${url}".`);
if (!(everySeconds > 0)) quit("EVERY_SECONDS must be a number above 0.");

async function allstop(path, body) {
  const response = await fetch(url + path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${key}` },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout((WAIT_SECONDS + 5) * 1000),
  });
  const answer = await response.json();
  if (response.status === 401) quit(`Allstop refused the key. ${answer.message}`);
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}

// The switch. The flag is watched all the time, so a pause is confirmed even while a call waits for a person.

let activity = "idle";
let flag;
let leaseEnds = 0;

async function readFlag(query) {
  const asked = Date.now();
  flag = await allstop(`/v1/flag?${new URLSearchParams({ instance, activity, ...query })}`);
  leaseEnds = asked + flag.lease_seconds * 1000;
}

async function watchFlag() {
  while (activity !== "exited") {
    try {
      await readFlag(flag && { since: flag.version, wait: WAIT_SECONDS });
    } catch {
      flag = undefined;
      await sleep(1000);
    }
  }
}

/** Why no work may start now. Not knowing counts as a pause. */
function obstacle() {
  if (!flag || Date.now() > leaseEnds) return "Allstop does not answer";
  if (!flag.enabled) return flag.reason ? `${flag.state} (${flag.reason})` : flag.state;
}

/** Tells the roll call at once. If that fails, nothing is known about the switch either. */
async function become(next) {
  activity = next;
  await readFlag().catch(() => {
    flag = undefined;
  });
}

// The work.

async function send(to, text) {
  log(`sent to ${to}: ${JSON.stringify(text)}`);
}

async function decisionOn(id) {
  for (;;) {
    try {
      const action = await allstop(`/v1/actions/${id}?wait=${WAIT_SECONDS}`);
      if (action.status !== "pending") return action;
    } catch (error) {
      if (error.status < 500) throw error;
      await sleep(1000);
    }
  }
}

let waitingId;

async function writeToCustomer(order) {
  const { id } = await allstop("/v1/actions", {
    kind: "message.send",
    title: `Tell Dana that order ${order} is late`,
    preview: { body: `Hi Dana, order ${order} is two days late. We have taken 20% off.` },
    payload: { to: "dana@example.com", order },
    editable: ["preview.body", "payload.to"],
    expires_in: 1800,
  });
  log(`waiting for a decision on order ${order}`);
  waitingId = id;
  const { status, decision, payload } = await decisionOn(id).finally(() => {
    waitingId = undefined;
  });
  if (status !== "approved") return log(`not sent: ${status}${decision?.reason ? ` (${decision.reason})` : ""}`);

  await become("working");
  let result = { status: "executed", detail: `Sent to ${payload.to}` };
  try {
    if (obstacle()) throw new Error(`Not sent: ${obstacle()}`);
    // Always the final text and arguments: a person may have edited them.
    await send(payload.to, decision.final_preview.body);
  } catch (error) {
    log(error.message);
    result = { status: "execute_failed", detail: error.message };
  }
  await become("idle");
  await allstop(`/v1/actions/${id}/result`, result);
}

async function signOff() {
  if (waitingId) await allstop(`/v1/actions/${waitingId}/withdraw`, {}).catch((error) => log(error.message));
  await become("exited");
  process.exit(0);
}
process.once("SIGINT", signOff).once("SIGTERM", signOff);

await become("idle");
watchFlag();
for (let order = 1001; ; await sleep(everySeconds * 1000)) {
  if (obstacle()) log(`skipped: ${obstacle()}`);
  else await writeToCustomer(order++).catch((error) => log(`failed: ${error.message}`));
}
