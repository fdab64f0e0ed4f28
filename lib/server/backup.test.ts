import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { client, eventually, setUpTeam, team } from "@/lib/testing/client";
import { outboxOf, SECRET } from "@/lib/testing/outbox";
import { startOutside } from "@/lib/testing/outside";
import { complaintOf, newStore, outputOf, query, started } from "@/lib/testing/processes";

async function installation() {
  const env = await newStore();
  const server = await started(env);
  const app = await setUpTeam(server.origin, "code");
  const backUp = async (...args) => (await outputOf("backup", env, ...args)).match(/Wrote (.+) \(/)[1];
  return { env, server, app, backUp };
}

/** Another machine: it has neither the data nor the secret. */
const elsewhere = async (...cluster) => ({ ...(await newStore(...cluster)), ALLSTOP_SECRET: "" });

test("a backup made under load is one moment, and brings everything back on another machine", async () => {
  const { app, backUp } = await installation();
  const agent = await app.agent();
  const released = [];
  let isBusy = true;
  async function work() {
    while (isBusy) {
      const { id } = await agent.propose();
      await app.decide(id, "approve");
      await agent.get(`/v1/actions/${id}`);
      released.push(id);
    }
  }
  const workers = Promise.all([work(), work()]);
  await eventually(() => released.length >= 10);
  const before = [...released];
  const file = await backUp().finally(() => {
    isBusy = false;
  });
  await workers;
  expect([statSync(file).mode & 0o777, readdirSync(join(file, "..")).length]).toEqual([0o600, 1]);

  // Once on the same kind of database, and once on SQLite.
  for (const env of [await elsewhere(), await elsewhere("")]) {
    await outputOf("restore", env, file);
    const calls = await query(env, `SELECT "id" FROM "Call" WHERE "state" = 'released'`);
    const entries = await query(env, `SELECT "detail" FROM "AuditEntry" WHERE "event" = 'call.released'`);
    const ids = calls.map(({ id }) => id).sort();
    expect(entries.map(({ detail }) => JSON.parse(detail).action_id).sort()).toEqual(ids);
    expect(ids).toEqual(expect.arrayContaining(before));

    const { origin } = await started(env);
    expect((await client(origin, app.owner.token).get("/v1/audit/verify")).ok).toBe(true);
    const flag = await client(origin, agent.token).get("/v1/flag");
    expect(flag).toMatchObject({ state: "paused", reason: expect.stringContaining("Restored from a backup") });
  }
});

test("what ran after the backup does not run again after the restore", async () => {
  const { env, server, app, backUp } = await installation();
  const outside = await startOutside();
  onTestFinished(outside.close);
  const outbox = outboxOf({ ...app, outside });
  const [delayed, asked] = [await outbox.setUp({ delay_seconds: 1500 }), await outbox.setUp({ access: "ask" })];
  const agent = await app.agent();
  await agent.rule("note", "allow", { reversibility: "reversible" });
  const note = () => agent.propose({ kind: "note", title: "A note", idempotency_key: "once" });
  const [approved, allowed, waiting] = [await agent.propose(), await note(), await agent.propose()];
  const { approval_id } = await agent.guard("refund", { amount: 5 });
  for (const id of [approved.id, approval_id]) await app.decide(id, "approve");
  const [queued, unapproved] = [await delayed.queue(), await asked.queue()];
  const file = await backUp();

  for (const { id } of [approved, allowed]) expect((await agent.get(`/v1/actions/${id}`)).status).toBe("approved");
  expect((await agent.guard("refund", { amount: 5 })).verdict).toBe("allow");
  const noDelay = () => app.owner.patch(`/v1/destinations/${delayed.name}`, { delay_seconds: 0 });
  await noDelay();
  await app.decide(unapproved, "approve");
  for (const id of [queued, unapproved]) await outbox.reaches(id, "sent");
  await server.stop();

  expect(await outputOf("restore", env, file, "--replace")).toContain(
    "void: 4. Outbox items that may have been sent since: 1",
  );
  await server.start();
  await app.flip("resume");
  await noDelay();
  for (const { id } of [approved, allowed]) {
    expect(await agent.get(`/v1/actions/${id}`)).toMatchObject({ status: "rejected", why_code: "restored" });
  }
  expect(await note()).toMatchObject({ id: allowed.id, status: "rejected" });
  expect((await agent.guard("refund", { amount: 5 }, { approval_id })).verdict).toBe("block");
  expect((await agent.guard("refund", { amount: 5 })).verdict).toBe("escalate");
  expect((await agent.get(`/v1/actions/${waiting.id}`)).status).toBe("pending");
  await outbox.senderHasLooked();
  expect([(await outbox.item(queued)).state, (await outbox.item(unapproved)).state]).toEqual(["unknown", "discarded"]);
  expect([delayed.sent().length, asked.sent().length]).toEqual([1, 1]);

  await app.owner.post(`/v1/outbox/${queued}/send-again`, {});
  await outbox.reaches(queued, "sent");
  expect(delayed.sent()[1].headers).toMatchObject({ "idempotency-key": queued, authorization: `Bearer ${SECRET}` });
});

test("restore refuses a running server, and data unless told; what it replaces is kept", async () => {
  const { env, server, app, backUp } = await installation();
  const file = await backUp();
  await app.agent({ slug: "added-later" });
  const slugs = async (store) => (await query(store, 'SELECT "slug" FROM "Agent"')).map(({ slug }) => slug);

  // Another node has a folder of its own.
  const node = { ...env, ...(env.DATABASE_URL && { ALLSTOP_DATA_DIR: join(env.ALLSTOP_DATA_DIR, "other") }) };
  expect(await complaintOf("restore", node, file, "--replace")).toContain("Another Allstop is using");
  await server.stop("SIGKILL");
  expect(await complaintOf("restore", env, file)).toContain("Add --replace");
  expect(await complaintOf("restore", { ...env, ALLSTOP_SECRET: "x".repeat(32) }, file, "--replace")).toContain(
    "another secret than ALLSTOP_SECRET",
  );
  expect(await slugs(env)).toEqual(["added-later"]);

  const [, aside] = (await outputOf("restore", env, file, "--replace")).match(/is now in (.+)/);
  expect(await slugs(env)).toEqual([]);
  const old = { ...env, ALLSTOP_DATA_DIR: aside, DATABASE_URL: "" };
  if (env.DATABASE_URL) await outputOf("restore", old, join(aside, "postgres.db.gz"));
  const { origin } = await started(old);
  expect((await team(origin, app.owner.token).owner.get("/v1/audit/verify")).ok).toBe(true);
  expect(await slugs(old)).toEqual(["added-later"]);
});

test("a stop in the backup stays a stop, and a server that nobody set up is not data", async () => {
  const { app, backUp } = await installation();
  const agent = await app.agent();
  await app.flip("stop");
  const [file, env] = [await backUp(), await elsewhere()];
  const server = await started(env);
  await server.stop();
  await outputOf("restore", env, file);
  await server.start();
  expect((await client(server.origin, agent.token).get("/v1/flag")).state).toBe("stopped");
});

test("bad files and wrong settings get one clear line, and change nothing", async () => {
  const { env, server, backUp } = await installation();
  const path = (name) => join(env.ALLSTOP_DATA_DIR, name);
  const file = await backUp(path("a folder/with spaces.gz"));
  expect(await complaintOf("backup", env, file)).toContain("already exists");
  expect(await complaintOf("backup", env, join(file, "inside"))).toContain("Cannot back up");
  expect(await complaintOf("backup", { ...env, ALLSTOP_SECRET: "x".repeat(32) })).toContain("another secret");
  expect(await complaintOf("backup", await newStore())).toContain("There is no Allstop data");
  await server.stop();

  const good = readFileSync(file);
  const flipped = good.map((byte, at) => (Math.abs(at - good.length / 2) < 20 ? byte ^ 1 : byte));
  for (const bytes of [good.subarray(0, -20), flipped, "", "Not a backup", gzipSync(""), gzipSync("x".repeat(999))]) {
    writeFileSync(path("bad"), bytes);
    expect(await complaintOf("restore", env, path("bad"), "--replace")).toContain(
      "is damaged, or is no Allstop backup",
    );
  }
  expect(await complaintOf("restore", env, path("missing"), "--replace")).toContain("no such file");
  expect([await query(env, 'SELECT "email" FROM "Person"'), await query(env, 'SELECT "id" FROM "Hold"')]).toEqual([
    [{ email: "sam@example.com" }],
    [],
  ]);
  const left = readdirSync(env.ALLSTOP_DATA_DIR, { recursive: true });
  expect(left.filter((name) => /unfinished|replaced/.test(name))).toEqual([]);
});

test("a damaged database can be replaced", async () => {
  const [{ backUp }, env] = [await installation(), await elsewhere("")];
  const [file, database] = [await backUp(), join(env.ALLSTOP_DATA_DIR, "allstop.db")];
  writeFileSync(database, "What a failing disk left behind");
  expect(await complaintOf("restore", env, file)).toContain("Add --replace");
  const [, aside] = (await outputOf("restore", env, file, "--replace")).match(/is now in (.+)/);
  expect([existsSync(join(aside, "allstop.db")), statSync(database).mode & 0o777]).toEqual([true, 0o600]);
  expect(await query(env, 'SELECT "kind" FROM "Hold"')).toEqual([{ kind: "pause" }]);
});
