// Against the built server, since the fast lane, Next and next-auth each take a body in their own way.
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { eventually, OWNER, setUpTeam } from "@/lib/testing/client";
import { emptyStore } from "@/lib/testing/database";
import { freePort } from "@/lib/testing/outside";
import { startServer } from "@/lib/testing/server-process";
import { listen } from "./listen";

const MIB = 1 << 20;

const store = await emptyStore();
const server = await startServer({ ...store.env, NODE_OPTIONS: "--max-old-space-size=192" });
afterAll(() => server.stop("SIGKILL").then(store.remove));
const app = await setUpTeam(server.origin, "code");
const agent = await app.agent();

/** A request whose body the test writes by hand. `answer` resolves as soon as the server has given one. */
function upload(path, token, length?) {
  const headers = { "content-type": "application/json", ...(length && { "content-length": length }) };
  if (token) headers.authorization = `Bearer ${token}`;
  const outgoing = request(server.origin + path, { method: "POST", headers }).on("error", () => {});
  outgoing.flushHeaders();
  onTestFinished(() => void outgoing.destroy());
  const answer = new Promise((resolve) => outgoing.on("response", resolve)).then(
    async (response) => `${response.statusCode} ${JSON.parse(await text(response)).code}`,
  );
  return { outgoing, answer };
}

describe.each([
  ["/v1/guard/tool_call", agent.token],
  ["/mcp", agent.token],
  ["/v1/rules", app.owner.token],
  ["/v1/invites/accept", undefined],
  ["/api/auth/callback/password", undefined],
])("%s", (path, token) => {
  test("refuses an oversized body before any of it is sent", async () => {
    expect(await upload(path, token, 10 * 1024 * MIB).answer).toBe("413 too_large");
  });

  test("refuses a body that has no end, once it is too large", async () => {
    const { outgoing, answer } = upload(path, token);
    outgoing.write(Buffer.alloc(2 * MIB, " "));
    expect(await answer).toBe("413 too_large");
  });
});

test("sign-in still gets its body", async () => {
  const { body, headers } = await app.client().send("GET", "/api/auth/csrf");
  const form = new URLSearchParams({ ...OWNER, csrfToken: body.csrfToken, json: "true" });
  const cookie = headers
    .getSetCookie()
    .map((each) => each.split(";")[0])
    .join("; ");
  const init = { headers: { cookie, "content-type": "application/x-www-form-urlencoded" } };
  const answer = await app.client().send("POST", "/api/auth/callback/password", `${form}`, init);
  expect(answer.headers.get("set-cookie")).toContain("allstop.session=");
});

test.each(["[", '{"a":'])("a megabyte of %s is refused as too deep", async (opening) => {
  const answer = await agent.send("POST", "/v1/actions", opening.repeat(Math.floor(MIB / opening.length)));
  expect([answer.status, answer.body.code]).toEqual([400, "too_deep"]);
});

test.each([
  ["that state their length", MIB],
  ["that do not", undefined],
])("slow bodies %s fill their sender's 32 MiB, and nobody else's", async (_, length) => {
  const [hog, other] = [await app.agent(), await app.agent()];
  const refusals = [];
  const uploads = Array.from({ length: 100 }, () => upload("/v1/actions", hog.token, length));
  for (const { outgoing, answer } of uploads) {
    outgoing.write(Buffer.alloc(MIB / 4, " "));
    void answer.then((refusal) => refusals.push(refusal));
  }
  await eventually(() => refusals.length >= 100 - 32);
  expect(refusals).toEqual(Array(100 - 32).fill("429 too_many_requests"));

  const large = { kind: "mail.send", title: "Large", preview: { body: "x".repeat(200_000) } };
  expect(await other.status("POST", "/v1/actions", large)).toBe(201);
  expect((await hog.propose()).status).toBe("pending");
  await app.flip("pause", { agent: hog.slug });

  for (const { outgoing } of uploads) outgoing.destroy();
  await eventually(async () => (await hog.status("POST", "/v1/actions", large)) === 201);
});

test("a body that dawdles is cut off at the deadline", async () => {
  const port = await freePort();
  const listening = await listen({ host: "127.0.0.1", port }, (incoming) => incoming.resume());
  onTestFinished(() => void listening.close());
  expect(listening.requestTimeout).toBe(30_000);
  Object.assign(listening, { headersTimeout: 100, requestTimeout: 200 });

  const socket = connect(port, "127.0.0.1");
  socket.write("POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 100\r\n\r\n{");
  expect(String(await once(socket, "data"))).toContain("408");
  socket.destroy();
});
