// What the agents do. Each request goes to any node, and one that gets no answer is sent again.
import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 8;

/** Requests that are sent together share commits and reads, which is where a pause could slip past. */
const burst = (send) => Promise.all(Array.from({ length: 16 }, (_, n) => send(n)));

/** One instance of an agent, at work until the run is over. */
export async function workAs(agent, instance, { site, history, dice, signal }) {
  const send = (op, method, path, body, facts) =>
    history.send(dice.oneOf(site.nodes), agent.token, { op, agent: agent.slug, ...facts }, method, path, body);

  async function insist(...request) {
    for (let attempt = 1; ; attempt++) {
      const answer = await send(...request);
      if (answer.isServed || attempt === ATTEMPTS || signal.aborted) return answer;
    }
  }

  /** Two copies of the request race for one approval. Returns whether either heard yes. */
  async function race(ask, isYes, isWaiting) {
    for (let attempt = 0; attempt < 3 && !signal.aborted; attempt++) {
      const answers = await Promise.all([ask(), ask()]);
      if (answers.some(({ body }) => isYes(body))) return true;
      if (answers.some(({ isServed, body }) => isServed && !isWaiting(body))) return false;
    }
    return false;
  }

  const readFlag = () => send("flag", "GET", `/v1/flag?instance=${instance}`);
  const report = (id) => insist("result", "POST", `/v1/actions/${id}/result`, { status: "executed" }, { id });

  const jobs = {
    search: (key) =>
      burst((n) => send("guard", "POST", "/v1/guard/tool_call", { tool: "search", arguments: { key, n } })),

    poll: () => burst(readFlag),

    count: () => send("increment", "POST", "/v1/values/count/increment"),

    async propose(key) {
      const action = { kind: "mail.send", title: key, preview: { body: "Hello" }, idempotency_key: key };
      const { id } = (await insist("propose", "POST", "/v1/actions", action)).body;
      if (!id) return;
      const read = () => send("read", "GET", `/v1/actions/${id}?wait=1`, undefined, { id, needsPerson: true });
      const says = (wanted) => (body) => body.status === wanted;
      if (await race(read, says("approved"), says("pending"))) await report(id);
    },

    async refund(key) {
      const call = { tool: "refund", arguments: { key } };
      const ask = (more) => insist("guard", "POST", "/v1/guard/tool_call", { ...call, ...more }, { needsPerson: true });
      const id = (await ask()).body.approval_id;
      const says = (wanted) => (body) => body.verdict === wanted;
      if (id && (await race(() => ask({ approval_id: id, wait: 1 }), says("allow"), says("escalate"))))
        await report(id);
    },

    queue: (key) =>
      insist("queue", "POST", "/v1/outbox", { destination: agent.slug, body: { key }, idempotency_key: key }, { key }),

    async run(_key, step) {
      const task = `${agent.slug}/${instance}`;
      const claim = await send("claim", "POST", "/v1/runs/claim", { task_id: task, instance }, { task });
      if (claim.status !== 200) return;
      const path = `/v1/runs/${claim.body.run_id}/checkpoint`;
      await send("checkpoint", "POST", path, { step: `${step}`, payload: { step } }, { task, step });
    },
  };

  const mix = ["search", "search", "poll", "poll", "count", "propose", "refund", "queue", "run"];
  for (let step = 1; !signal.aborted; step++) {
    // It works on whatever the flag says, as a careless agent would, so that every door is tried under every hold.
    const { body } = await readFlag();
    await jobs[dice.oneOf(mix)](`${agent.slug}/${instance}/${step}`, step);
    if (!body.enabled) await sleep(100);
  }
}

/** The destinations. Now and then one takes a request and hangs up without an answer. */
export function receiveDeliveries({ site, history, dice }) {
  for (const { slug } of site.agents) {
    site.outside.answer(`/${slug}`, (response, { body }) => {
      history.deliveries.push({ agent: slug, key: JSON.parse(body).key, at: history.tick() });
      if (dice.chance(0.03)) response.destroy();
      else response.end("{}");
    });
  }
}
