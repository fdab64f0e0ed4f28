import { expect, test } from "vitest";
import { client, setUpTeam, team } from "@/lib/testing/client";
import { complaintOf, newStore, outputOf, query, started } from "@/lib/testing/processes";

const MOVE = "migrate-to-postgres";
const AWKWARD = { text: "Grüße 🙂 \\ \" ' \u202e \u0000 \\u0000 $1", big: 9007199254740991, small: 1e-7 };

async function onSqlite() {
  const env = await newStore("");
  const server = await started(env);
  const app = await setUpTeam(server.origin, "code");
  return { env, server, app, agent: await app.agent() };
}

test("without a database to move to, it says what is missing", async () => {
  const { env, server } = await onSqlite();
  expect(await complaintOf(MOVE, env)).toContain("Name the PostgreSQL database");
  expect(await complaintOf(MOVE, env, "mysql://127.0.0.1/allstop")).toContain("must be a postgres:// address");
  const gone = `postgres://allstop:hunter2@${new URL(server.origin).host}/allstop`;
  expect(await complaintOf(MOVE, env, gone)).toContain("Another Allstop is using");
  await server.stop();
  expect(await complaintOf(MOVE, env, gone)).toMatch(/^(?!.*hunter2).*Cannot move the data: .*ECONNREFUSED/);
});

test("everything moves, and works as before; the file left behind is not used again", async () => {
  const { env, server, app, agent } = await onSqlite();
  const [spent, unspent] = [await agent.propose({ payload: AWKWARD, idempotent: true }), await agent.propose()];
  for (const { id } of [spent, unspent]) await app.decide(id, "approve");
  await agent.get(`/v1/actions/${spent.id}`);
  await Promise.all(Array.from({ length: 20 }, () => agent.propose({ preview: { body: "x".repeat(200_000) } })));
  const [card, audit] = [await app.owner.get(`/v1/actions/${spent.id}`), await app.owner.get("/v1/audit/verify")];
  await server.stop();

  const { DATABASE_URL } = await newStore();
  expect(await outputOf(MOVE, env, DATABASE_URL)).toContain("Call: 22 rows copied and verified");
  const moved = { ...env, DATABASE_URL };
  for (const { name } of await query(
    env,
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
  )) {
    const count = async (store) => Number((await query(store, `SELECT count(*) AS n FROM "${name}"`))[0].n);
    expect([name, await count(moved)]).toEqual([name, await count(env)]);
  }
  const { origin } = await started({ ...moved, PORT: new URL(server.origin).port });
  expect(await team(origin, app.owner.token).owner.get(`/v1/actions/${spent.id}`)).toEqual(card);
  expect(await app.owner.get("/v1/audit/verify")).toEqual(audit);
  expect(await client(origin, agent.token).status("GET", `/v1/actions/${spent.id}`)).toBe(409);
  expect((await agent.get(`/v1/actions/${unspent.id}`)).status).toBe("approved");
  expect(await complaintOf("backup", env)).toContain("was moved to PostgreSQL");
});

test("a copy that differs is undone, and a database with data is refused", async () => {
  const { env, server, agent } = await onSqlite();
  await agent.propose();
  await server.stop();
  const target = await newStore();
  await (await started(target)).stop();
  await query(
    target,
    `CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.title = 'Other'; RETURN NEW; END $$;
       CREATE TRIGGER garble BEFORE INSERT ON "Call" FOR EACH ROW EXECUTE FUNCTION garble()`,
  );
  expect(await complaintOf(MOVE, env, target.DATABASE_URL)).toContain("The copy of the table Call differs");
  expect(await query(target, 'SELECT * FROM "Person"')).toEqual([]);

  await query(target, 'DROP TRIGGER garble ON "Call"');
  await outputOf(MOVE, { ...env, DATABASE_URL: target.DATABASE_URL });
  expect(await complaintOf("server", env)).toContain("was moved to PostgreSQL");
  const other = await onSqlite();
  await other.server.stop();
  expect(await complaintOf(MOVE, other.env, target.DATABASE_URL)).toContain("already holds Allstop's data");
});
