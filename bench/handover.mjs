import { setTimeout as sleep } from "node:timers/promises";
import { startOutside } from "../lib/testing/outside.ts";
import { refund } from "./support/calls.mjs";
import { connect } from "./support/connection.mjs";
import { quantile, repeat, timed } from "./support/measure.mjs";
import { ms, table } from "./support/report.mjs";
import { afterwards, startAllstop, tirelessAgent } from "./support/servers.mjs";

async function approvalTimes() {
  const app = await startAllstop();
  const [agent, phone, line] = [await tirelessAgent(app), await connect(app), await connect(app)];
  return repeat(500, async (n) => {
    const path = `/v1/actions/${(await agent.propose(refund(n))).id}`;
    const heard = line.ask("GET", `${path}?wait=30`, agent.token, undefined, '"status":"approved"');
    await sleep(10);
    const approve = () => phone.ask("POST", `${path}/decision`, app.owner.token, { decision: "approve" }, "approved");
    return timed(() => Promise.all([approve(), heard]));
  });
}

async function pushTimes() {
  const outside = await startOutside();
  afterwards(outside.close);
  const app = await startAllstop({ env: { ALLSTOP_PUSH_ORIGINS: outside.origin } });
  const [agent, phone, line] = [await tirelessAgent(app), outside.phone(), await connect(app)];
  await app.owner.post("/v1/push/subscriptions", phone.subscription);
  return repeat(60, async (n) => {
    // More than three in five seconds are a burst, which is grouped on purpose.
    await sleep(1800);
    const pushed = new Promise((resolve) =>
      outside.answer(phone.path, (answer) => resolve(answer.writeHead(201).end())),
    );
    return timed(() => Promise.all([line.ask("POST", "/v1/actions", agent.token, refund(n), "pending"), pushed]));
  });
}

export async function handover() {
  const row = (name, all) => [name, `${all.length}`, ms(quantile(all, 0.5)), ms(quantile(all, 0.99))];
  table(
    ["From the request until", "Samples", "p50", "p99"],
    [
      row("An approval reaches the waiting agent", await approvalTimes()),
      row("A held call's push reaches the push service", await pushTimes()),
    ],
  );
}
