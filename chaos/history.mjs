// Every request of a run. One counter stamps each sending and each answer, so their order is exact and needs no clock.
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** Longer than any fault lasts, together with the server's own deadlines. */
const PATIENCE_MS = 60_000;
const KEPT_FIELDS = ["id", "action_id", "hold_id", "status", "state", "verdict", "code", "step"];

const agent = new Agent({ keepAlive: true });

// Not `fetch`, which would cost the run more than the server that it tests.
const exchange = (url, options, body) =>
  new Promise((resolve) => {
    const unanswered = () => resolve({ status: 0 });
    const outgoing = request(url, { ...options, agent, timeout: PATIENCE_MS }, (answer) =>
      text(answer).then((json) => resolve({ status: answer.statusCode, body: JSON.parse(json) }), unanswered),
    );
    outgoing.on("timeout", () => resolve({ status: 0, hung: true }));
    outgoing.on("error", unanswered).end(body && JSON.stringify(body));
  });

export class History {
  ticks = 0;
  operations = [];
  deliveries = [];
  /** How many operations got an answer other than a 5xx. */
  served = 0;

  tick() {
    return ++this.ticks;
  }

  /** `facts` say what was asked. With no answer, the status is 0, and the request may or may not have had its effect. */
  async send(node, token, facts, method, path, body) {
    const operation = { ...facts, node: node.name, life: node.life, sent: this.tick(), status: 0, got: {} };
    this.operations.push(operation);
    const answer = await exchange(node.url + path, { method, headers: { authorization: `Bearer ${token}` } }, body);

    const got = Object.fromEntries(KEPT_FIELDS.map((name) => [name, answer.body?.[name]]));
    // A request that spans a restart may have reached either process.
    const life = operation.life === node.life ? node.life : undefined;
    Object.assign(operation, { answered: this.tick(), status: answer.status, hung: answer.hung, got, life });

    const isServed = answer.status > 0 && answer.status < 500;
    if (isServed) this.served += 1;
    else await sleep(300);
    if (isServed && method !== "GET") node.lastWrite = operation.sent;
    return { isServed, status: answer.status, body: answer.body ?? {} };
  }
}
