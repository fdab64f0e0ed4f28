import { pino } from "pino";
import { expect, test } from "vitest";
import { LOG_OPTIONS } from "@/lib/platform/log";
import { client, eventually, OWNER, setUpTeam } from "@/lib/testing/client";
import { newStore, query, started } from "@/lib/testing/processes";

const PRIVATE = "hush4711";

async function sessionCookie(origin, credentials) {
  const cookiesOf = ({ headers }) => headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const csrf = await client(origin).send("GET", "/api/auth/csrf");
  const form = new URLSearchParams({ ...credentials, csrfToken: csrf.body.csrfToken, json: "true" });
  const headers = { cookie: cookiesOf(csrf).join("; "), "content-type": "application/x-www-form-urlencoded" };
  const answer = await client(origin).send("POST", "/api/auth/callback/password", `${form}`, { headers });
  return cookiesOf(answer).find((cookie) => cookie.startsWith("allstop.session="));
}

test("the log is JSON lines without bodies or tokens, at every level and when the database fails", async () => {
  const env = await newStore();
  const server = await started({ ...env, ALLSTOP_LOG_LEVEL: "debug" });
  const app = await setUpTeam(server.origin, "code");
  const agent = await app.agent();
  const cookie = await sessionCookie(server.origin, OWNER);
  const call = { kind: "mail", title: PRIVATE, preview: { body: PRIVATE }, payload: { to: PRIVATE } };
  const { id } = await agent.propose(call);
  await sessionCookie(server.origin, { ...OWNER, password: PRIVATE });
  await client(server.origin, PRIVATE).send("GET", `/v1/flag?instance=${PRIVATE}`);
  await agent.send("POST", "/v1/actions", `{"title": ${PRIVATE}}`);

  // A parser's error quotes its input, in a route and in a page. A query's error lists its values.
  await query(env, `UPDATE "Call" SET "payload" = '${PRIVATE}'`);
  expect(await app.owner.status("GET", `/v1/actions/${id}`)).toBe(500);
  await client(server.origin).send("GET", `/approvals/${id}`, undefined, { headers: { cookie } });
  await eventually(() => server.output().includes("a page failed"));
  await query(env, 'ALTER TABLE "Call" RENAME TO "Lost"');
  expect(await agent.status("POST", "/v1/actions", call)).toBeGreaterThanOrEqual(500);
  await server.stop();

  for (const secret of [PRIVATE, OWNER.password, agent.token, app.owner.token, cookie.slice(-40)]) {
    expect(server.output()).not.toContain(secret);
  }
  const lines = server.output().trim().split("\n");
  const entries = lines
    .filter((line) => !/^(Allstop is running|Create the first owner) at /.test(line))
    .map((line) => JSON.parse(line));
  for (const { level, time } of entries) expect(`${level} ${time}`).toMatch(/^(debug|info|warn|error) \d{4}-.*Z$/);
  expect(entries.map(({ msg }) => msg)).toEqual(expect.arrayContaining(["started", "a request failed", "stopped"]));
  expect(entries.find(({ msg }) => msg === "a request failed").err.stack.length).toBeGreaterThan(0);
});

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  [thrownBy(() => JSON.parse(`{"a":\n${PRIVATE}\n}`)), "is not valid JSON"],
  [thrownBy(() => new Headers({ authorization: `${PRIVATE}\n${PRIVATE}` })), "invalid header value"],
  [thrownBy(() => new URL(PRIVATE)), "Invalid URL"],
  [new Error(`invalid input syntax for type integer: "${PRIVATE}"`), "invalid input syntax"],
  [
    new Error(`Invalid invocation:\n{ body: "Meet me\n    at ${PRIVATE}", n: 4711 }\n\nUnknown column.`),
    "Unknown column.",
  ],
  [`Cannot use '${PRIVATE}'`, "Cannot use"],
])("an error keeps its cause and loses its values: case %#", (err, cause) => {
  const lines = [];
  pino(LOG_OPTIONS, { write: (text) => lines.push(text) }).error({ err }, "failed");
  const [line] = lines;
  expect([line.includes("4711"), JSON.parse(line).err.message]).toEqual([false, expect.stringContaining(cause)]);
});
