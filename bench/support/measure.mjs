import assert from "node:assert/strict";
import autocannon from "autocannon";

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);

export const range = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));

/** Milliseconds that `work` takes. */
export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The results of running `work` so many times, one after the other. */
export async function repeat(times, work) {
  const results = [];
  for (let turn = 0; turn < times; turn++) results.push(await work(turn));
  return results;
}

/** The median milliseconds of `work`, after a first run that is not counted. */
export const medianTime = async (times, work) =>
  median((await repeat(times + 1, (turn) => timed(() => work(turn)))).slice(1));

/** A request as autocannon takes it. A body is a function of a number that no other request shares. */
let sent = 0;
export function request(method, path, token, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const setupRequest = body && ((base) => ({ ...base, body: JSON.stringify(body(sent++)) }));
  return { method, path, headers, ...(setupRequest && { setupRequest }) };
}

/** Sends requests at 32 connections. A quick wrong answer is no result, so each must contain `expect`. */
export const drive = ({ origin }, { requests, expect = "", ...options }) =>
  autocannon({
    url: origin,
    connections: 32,
    sampleInt: 50,
    timeout: 60,
    requests,
    verifyBody: (body) => body.includes(expect),
    ...options,
  });

export function checked(result) {
  const wrong = result.errors + result.non2xx + result.mismatches;
  assert.equal(wrong, 0, `${wrong} wrong answers: ${JSON.stringify(result.statusCodeStats)}`);
  return result;
}

/** Microseconds of the server's CPU, on all its threads, for each request. */
async function cpuPerRequest({ server, load }) {
  const before = await server.usage();
  const result = checked(await drive(server, load));
  return ((await server.usage()).cpu - before.cpu) / result.requests.total;
}

/** Each case's median over three rounds. The cases take turns, so that a busy minute is shared between them. */
export async function compareCpu(cases) {
  const [, ...rounds] = await repeat(4, () => repeat(cases.length, (index) => cpuPerRequest(cases[index])));
  return cases.map((each, index) => ({ ...each, cpu: median(rounds.map((round) => round[index])) }));
}

export const bareCase = (server) => ({
  name: "Bare node:http",
  server,
  load: { amount: 40_000, requests: [request("GET", "/v1/flag?instance=worker-0", "a".repeat(68))] },
});
