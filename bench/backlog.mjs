import { setTimeout as sleep } from "node:timers/promises";
import { allowedCalls, allowLookups, refund } from "./support/calls.mjs";
import { connect } from "./support/connection.mjs";
import { checked, drive, median, range, repeat, request, timed } from "./support/measure.mjs";
import { ms, table, times } from "./support/report.mjs";
import { startAllstop, tirelessAgent } from "./support/servers.mjs";

async function pauseTimes(app, meanwhile) {
  const phone = await connect(app);
  const rounds = await repeat(22, async (round) => {
    const stopLoad = meanwhile?.();
    await sleep(300 + round * 7);
    const time = await timed(() => phone.ask("POST", "/v1/switch/pause", app.owner.token, {}, "hold_id"));
    await stopLoad?.();
    await app.flip("resume");
    return time;
  });
  return rounds.slice(1);
}

export async function backlog() {
  const app = await startAllstop();
  const busy = await tirelessAgent(app);
  await allowLookups(busy);
  const idle = await pauseTimes(app);

  // An agent may have 1,000 calls waiting.
  for (const agent of await Promise.all(range(100, () => tirelessAgent(app)))) {
    checked(await drive(app, { amount: 1000, requests: [request("POST", "/v1/actions", agent.token, refund)] }));
  }
  const saturated = await pauseTimes(app, () => {
    const load = drive(app, { ...allowedCalls(busy), expect: '"verdict"', duration: 60 });
    return () => {
      load.stop();
      return load;
    };
  });
  const row = (name, all, target) => [
    name,
    ms(median(all)),
    ms(Math.max(...all)),
    times(median(all) / median(idle), target),
  ];
  table(
    ["A pause is acknowledged", "Median", "Slowest of 21", "Against idle"],
    [row("Idle server", idle), row("Gate saturated, 100,000 calls waiting", saturated, 10)],
  );
}
