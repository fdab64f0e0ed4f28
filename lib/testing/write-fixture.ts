// Fills a new server through its API, and stores its backup with what it answered. Every secret in it is a throwaway.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { setUpTwoStep } from "./authenticator";
import { eventually, setUpTeam } from "./client";
import { emptyStore } from "./database";
import { hasEnded, reportWhen } from "./drills";
import { outboxOf } from "./outbox";
import { startOutside } from "./outside";
import { startServer } from "./server-process";

/** Returns the paths whose answers the passing of time does not change. */
async function fill(app) {
  const { owner } = app;
  const [billing, support] = [
    await app.agent({ slug: "billing", tags: ["money"] }),
    await app.agent({ slug: "support" }),
  ];
  await setUpTwoStep(await app.person("security"), Date.now);
  await owner.post("/v1/invites", { email: "kim@example.com", role: "developer" });
  await owner.post("/v1/pairing-codes");
  await owner.post("/v1/push/subscriptions", app.outside.phone().subscription);
  await owner.patch("/v1/settings", { hold_message: "Gleich zurück 🙂", retention_days: 90 });
  await owner.put("/v1/reviewer", { base_url: `${app.outside.origin}/v1`, model: "small", api_key: "throwaway" });
  await owner.put("/v1/controls/refund_limit", { type: "number", value: 50, description: "In euros." });
  await owner.patch("/v1/agents/billing/brake", { daily_budget: 100 });
  await billing.put("/v1/values/cursor", { value: { page: 3 } });

  await support.get("/v1/flag");
  const drill = await owner.post("/v1/drills", { agent: "support", wait_seconds: 1 });
  await reportWhen(owner, drill.id, hasEnded, 120);
  await owner.post("/v1/drill-schedules", {
    every: "quarter",
    weekday: "monday",
    time: "09:00",
    time_zone: "Europe/Berlin",
  });
  const { handoff } = await support.post("/v1/guard/input", { session_id: "chat", content: "Let me talk to a person" });

  await billing.rule("charge", "allow", { limit: { calls: 5, per_seconds: 60 } });
  const { run_id } = await billing.post("/v1/runs/claim", { task_id: "invoices", instance: "one" });
  const charge = await billing.guard("charge", { amount: 12.5 }, { run_id, undo: "Refund it", idempotency_key: "a" });
  await billing.post(`/v1/runs/${run_id}/checkpoint`, { step: "charged", payload: { done: 1 } });
  await billing.post(`/v1/runs/${run_id}/finish`, { status: "done" });

  const [edited, denied] = [await billing.propose({ editable: ["preview.body"] }), await billing.propose()];
  await app.decide(edited.id, "approve", { edited: { "preview.body": "Hello, and sorry" } });
  await billing.get(`/v1/actions/${edited.id}`);
  await billing.post(`/v1/actions/${edited.id}/result`, { status: "executed", detail: "Sent" });
  await app.decide(denied.id, "reject", { reason: "Wrong customer" });
  await support.propose();
  const outbox = outboxOf(app);
  await outbox.reaches(await (await outbox.setUp()).queue(), "sent");

  const stop = await app.flip("stop", { tag: "money" });
  await owner.put(`/v1/incidents/${stop.hold_id}/effects/${charge.action_id}`, { undone: true });
  await owner.post("/v1/incidents", { hold_id: (await app.flip("pause", { agent: "support" })).hold_id });
  await eventually(() => app.outside.requests.length > 2);

  const calls = [charge.action_id, edited.id, denied.id].map((id) => `/v1/actions/${id}`);
  const lists = ["settings", "rules", "controls", "reviewer", "destinations", "incidents"].map((name) => `/v1/${name}`);
  return { stoppedAgentKey: billing.token, paths: [...calls, ...lists, `/v1/handoffs/${handoff.id}`] };
}

const [fixture] = process.argv.slice(2);
const [store, outside] = [await emptyStore(""), await startOutside()];
const env = { ...store.env, ALLSTOP_PUSH_ORIGINS: outside.origin };
const server = await startServer(env);
try {
  const app = { ...(await setUpTeam(server.origin, "code")), outside };
  const { paths, stoppedAgentKey } = await fill(app);
  const answers = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await app.owner.get(path)])));
  await server.stop();
  rmSync(`${fixture}.db.gz`, { force: true });
  execFileSync(process.execPath, ["dist/backup.js", `${fixture}.db.gz`], { env: { ...process.env, ...env } });
  writeFileSync(`${fixture}.json`, JSON.stringify({ ownerToken: app.owner.token, stoppedAgentKey, answers }, null, 2));
} finally {
  await server.stop();
  outside.close();
  await store.remove();
}
