import { expect, test, vi } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { unique } from "@/lib/testing/client";
import { freePort } from "@/lib/testing/outside";
import { Api, ApiError, UnreachableError } from "../src/index";
import { connect, outcome } from "./connect";
import { loseOnce, startRelay } from "./relay";

const app = await startAllstop();

test.each([
  ["a page", 200, "<html>Sign in to the Wi-Fi</html>"],
  ["nothing", 200, ""],
  ["no content", 204, ""],
  ["other JSON", 200, '{"ok":true}'],
  ["half a yes", 200, '{"enabled":true,"verdict":"allow","status":"approved"}'],
  ["an unknown verdict", 200, '{"verdict":"sure","code":"allowed","action_id":"a"}'],
  ["a proxy's error", 502, "Bad Gateway"],
  ["a redirect", 307, ""],
])("an answer that is %s means no", async (_, status, body) => {
  const base = `/${unique("wrong")}`;
  const answer = (response) => response.writeHead(status, { location: `${app.outside.origin}/elsewhere` }).end(body);
  for (const path of ["guard/tool_call", "actions", "flag?instance=a&activity=working"]) {
    app.outside.answer(`${base}/v1/${path}`, answer);
  }
  const url = app.outside.origin + base;
  const { allstop } = await connect(app, { url, instance: "a", retrySeconds: 0, leaseSeconds: 1 });
  const run = vi.fn();
  const tries = [allstop.work(run), allstop.gate("mail", run)({}), allstop.propose({ kind: "a", title: "A" }, run)];
  for (const error of await Promise.all(tries.map(outcome))) expect(error).toBeInstanceOf(UnreachableError);
  expect(run).not.toHaveBeenCalled();
  expect(app.outside.sentTo("/elsewhere")).toEqual([]);
});

test("a yes that is lost on the way is spent: the call is not released again", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, allow, calls } = await connect(app, { url: relay.url });
  await allow("mail");
  const run = vi.fn();
  loseOnce(relay, /^POST \/v1\/guard/);
  await expect(allstop.gate("mail", run)({})).rejects.toMatchObject({ code: "already_released" });
  loseOnce(relay, /^GET \/v1\/actions/);
  await expect(allstop.propose({ kind: "mail", title: "A" }, run)).rejects.toMatchObject({ code: "already_released" });
  expect(run).not.toHaveBeenCalled();
  expect(await calls()).toMatchObject([{ state: "released" }, { state: "released" }]);
});

test("a proposal or a result whose answer is lost is sent again, and counts once", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, allow, calls, lines } = await connect(app, { url: relay.url });
  await allow("mail");
  const run = vi.fn(() => "sent");
  for (const pattern of [/^POST \/v1\/actions$/, /result$/]) {
    loseOnce(relay, pattern);
    expect(await allstop.propose({ kind: "mail", title: "A" }, run)).toBe("sent");
  }
  await allstop.close();
  expect(run).toHaveBeenCalledTimes(2);
  expect(await calls()).toMatchObject([{ state: "executed" }, { state: "executed" }]);
  expect(lines).toEqual([]);
});

test("a result that cannot be reported is logged, and still returned", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, allow, lines } = await connect(app, { url: relay.url, retrySeconds: 0 });
  await allow("mail");
  loseOnce(relay, /result$/);
  expect(await allstop.gate("mail", () => "sent")({})).toBe("sent");
  await allstop.close();
  expect(lines).toEqual([expect.stringContaining("could not report")]);
});

test("a person's POST is not sent again once it may have arrived", async () => {
  const relay = await startRelay(app.origin);
  const api = new Api({ url: relay.url, key: app.owner.token });
  const slug = unique("once");
  loseOnce(relay, /^POST/);
  await expect(api.post("/v1/agents", { slug })).rejects.toThrow("may have taken effect");
  const error = await outcome(api.post("/v1/agents", { slug }));
  expect(error).toBeInstanceOf(ApiError);
  expect(error.status).toBe(409);
});

test("a request ends at its deadline, and names the address that did not answer", async () => {
  const relay = await startRelay(app.origin);
  relay.fault = () => "silent";
  for (const url of [relay.url, `http://127.0.0.1:${await freePort()}`]) {
    const api = new Api({ url, key: "secret", timeoutSeconds: 0.1, retrySeconds: 0.2 });
    await expect(api.get("/v1/switch")).rejects.toThrow(`does not answer at ${url}`);
  }
});

test("settings are read as people paste them, and a missing one is named", async () => {
  for (const url of [` ${app.origin}/\r\n`, `${app.origin}/v1/`, app.origin.toUpperCase()]) {
    expect(await new Api({ url, key: ` ${app.owner.token}\n` }).get("/v1/switch")).toMatchObject({ state: "running" });
  }
  expect(() => new Api({ url: "", key: "a" })).toThrow("Set ALLSTOP_URL");
  expect(() => new Api({ url: "localhost:3000", key: "a" })).toThrow("http://");
  expect(() => new Api({ url: app.origin, key: " " })).toThrow("Set ALLSTOP_KEY");
  expect(() => new Api({ url: app.origin, key: "a b" })).toThrow("Copy it again");
});
