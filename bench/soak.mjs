import { setTimeout as sleep } from "node:timers/promises";
import { ownersCookie } from "./support/browser-session.mjs";
import { allowedCalls, allowLookups, refund } from "./support/calls.mjs";
import { checked, drive, range, repeat, request } from "./support/measure.mjs";
import { count, mb, table } from "./support/report.mjs";
import { startAllstop, tirelessAgent } from "./support/servers.mjs";

export async function soak({ minutes }) {
  const app = await startAllstop();
  const [busy, asking, paused] = await Promise.all(range(3, () => tirelessAgent(app)));
  await allowLookups(busy);
  const headers = { cookie: await ownersCookie(app) };
  let [isOver, turns] = [false, 0];
  async function again(pace, work) {
    for (; !isOver; await sleep(pace)) await work(turns++);
  }

  const polls = range(1000, (n) => request("GET", `/v1/flag?instance=worker-${n}`, busy.token));
  const steady = { connections: 8, duration: minutes * 60 };
  const floods = [
    drive(app, { ...steady, overallRate: 2000, requests: polls }),
    drive(app, { ...steady, overallRate: 300, ...allowedCalls(busy) }),
  ];
  const loops = [
    again(50, async (n) => {
      const { id } = await asking.propose(refund(n));
      await Promise.all([asking.get(`/v1/actions/${id}?wait=30`), app.decide(id, "approve")]);
      await asking.post(`/v1/actions/${id}/result`, { status: "executed" });
    }),
    again(5000, () => app.flip("pause", { agent: paused.slug }).then(() => app.flip("resume", { agent: paused.slug }))),
    again(500, async (n) =>
      (await fetch(app.origin + ["/", "/approvals/history", "/activity"][n % 3], { headers })).text(),
    ),
    // Long polls, of which some are given up half-way.
    ...range(200, (n) =>
      again(10, async () => {
        const path = `/v1/flag?instance=waiter-${n}`;
        const waiting = `${path}&wait=10&since=${(await paused.get(path)).version}`;
        await paused
          .send("GET", waiting, undefined, { signal: AbortSignal.timeout(n % 4 ? 20_000 : 2000) })
          .catch(() => {});
      }),
    ),
  ];

  const rows = await repeat(minutes, async (minute) => {
    await sleep(59_900);
    const { heapUsed, rss, files } = await app.usage("collected");
    return [`${minute + 1}`, mb(heapUsed), mb(rss), `${files}`];
  });
  isOver = true;
  await Promise.all(loops);
  const [flags, calls] = (await Promise.all(floods)).map((result) => count(checked(result).requests.total));
  table(["Minute", "Heap", "Resident", "Open files"], rows);
  console.log(`${flags} flag polls and ${calls} allowed calls, beside approvals, holds, pages and long polls.\n`);
}
