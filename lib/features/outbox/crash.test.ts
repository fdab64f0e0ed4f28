import { expect, onTestFinished, test } from "vitest";
import { eventually, setUpTeam } from "@/lib/testing/client";
import { emptyStore } from "@/lib/testing/database";
import { outboxOf } from "@/lib/testing/outbox";
import { startOutside } from "@/lib/testing/outside";
import { startServer } from "@/lib/testing/server-process";

const EACH = 25;

/** By a request's place among all that come: what the destination does as the server is killed. */
const ALL_KILLS = { 5: "keeps silent", 25: "answers", 45: "turns it away", 65: "keeps silent", 85: "answers" };
// Where nodes share a database, each kill costs the 30 seconds after which a dead node's send counts as abandoned.
const KILLS = process.env.TEST_POSTGRES ? { 25: "keeps silent" } : ALL_KILLS;

test("killing the server during sends repeats none and loses none in silence", { timeout: 240_000 }, async () => {
  const [store, outside] = await Promise.all([emptyStore(), startOutside()]);
  const server = await startServer(store.env);
  const app = { ...(await setUpTeam(server.origin, "code")), outside };
  const { setUp, item, reaches } = outboxOf(app);
  const lines = await Promise.all([1, 2, 3, 4].map(() => setUp()));

  const [taken, unanswered, kills] = [[], [], []];
  let restarted = Promise.resolve();
  onTestFinished(async () => {
    await restarted;
    await server.stop("SIGKILL");
    outside.close();
    await store.remove();
  });
  function destination(response, { headers, body }) {
    const [id, manner] = [headers["idempotency-key"], KILLS[outside.requests.length]];
    if (manner !== "turns it away") taken.push({ id, body: JSON.parse(body) });
    if (manner === "keeps silent") unanswered.push(id);
    else response.writeHead(manner === "turns it away" ? 429 : 200).end();
    if (!manner) return;
    kills.push(manner);
    restarted = restarted.then(() => server.stop("SIGKILL")).then(server.start);
  }
  for (const { answer } of lines) answer(destination);

  // The agents keep queueing through the kills, and repeat a request whose answer they lost.
  const untilAnswered = (request) => eventually(() => request().catch(() => undefined), 150);
  async function produce({ name, queue }) {
    const ids = [];
    for (let n = 0; n < EACH; n++) {
      ids.push(await untilAnswered(() => queue({ body: `${name} ${n}`, idempotency_key: `${n}` })));
    }
    return ids;
  }
  const ids = (await Promise.all(lines.map(produce))).flat();
  await untilAnswered(async () => (await app.owner.get("/v1/outbox?state=queued")).items.length === 0);
  await restarted;
  expect(kills).toEqual(Object.values(KILLS));

  const items = await Promise.all(ids.map(item));
  const inState = (wanted) => items.filter(({ state }) => state === wanted).map(({ id }) => id);
  const arrived = taken.map(({ id }) => id);
  expect(new Set(arrived).size).toBe(arrived.length);
  expect(arrived).toEqual(expect.arrayContaining(inState("sent")));
  expect(inState("sent").length + inState("unknown").length).toBe(lines.length * EACH);
  expect(inState("unknown")).toEqual(expect.arrayContaining(unanswered));
  const { items: entries } = await app.owner.get("/v1/audit?event=outbox.outcome_unknown");
  expect(entries.map(({ detail }) => detail.action_id).sort()).toEqual(inState("unknown").sort());

  // A person looks at the destination, and in the end each has arrived exactly once.
  for (const id of inState("unknown")) {
    if (arrived.includes(id)) await app.owner.post(`/v1/outbox/${id}/settle`, { arrived: true });
    else await app.owner.post(`/v1/outbox/${id}/send-again`);
    await reaches(id, "sent");
  }
  expect(taken.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  expect(new Set(taken.map(({ body }) => body)).size).toBe(ids.length);
  expect((await app.owner.get("/v1/audit/verify")).ok).toBe(true);
});
