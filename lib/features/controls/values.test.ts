import { describe, expect, test } from "vitest";
import { now } from "@/lib/platform/clock";
import { startAllstop } from "@/lib/testing/allstop";

const app = await startAllstop();
const at = (key) => `/v1/values/${encodeURIComponent(key)}`;
const increment = async (agent, key, body?) => (await agent.post(`${at(key)}/increment`, body)).value;

test("an agent keeps any JSON, under any key, where no other agent sees it", async () => {
  const [agent, other] = [await app.agent(), await app.agent()];
  const kept = {
    "cus_Ab/1": { list: [1, null, "é\0"] },
    "cus_ab/1": null,
    "50% off": false,
    "клиенты:1": "",
    controller: 1,
    control: 2,
  };
  for (const [key, value] of Object.entries(kept)) expect(await agent.put(at(key), { value })).toEqual({ key, value });
  for (const [key, value] of Object.entries(kept)) expect(await agent.get(at(` ${key} `))).toEqual({ key, value });

  expect(await other.status("GET", at("control"))).toBe(404);
  expect((await other.get(`/v1/values?agent=${agent.slug}`)).items).toEqual([]);
  expect((await other.delete(at("control"))).deleted).toBe(false);
  expect((await agent.delete(at("control"))).deleted).toBe(true);
  expect(await agent.status("GET", at("control"))).toBe(404);
  expect((await agent.send("PUT", at("a"), {})).body.message).toBe("value: is required.");
});

test("people page through values, the newest first", async () => {
  const agent = await app.agent();
  for (const key of ["a", "b", "c", "a"]) await increment(agent, key);
  const first = await app.owner.get(`/v1/values?agent=${agent.slug}&limit=2`);
  const rest = await app.owner.get(`/v1/values?agent=${agent.slug}&cursor=${first.next_cursor}`);
  expect([...first.items, ...rest.items].map(({ key, value }) => key + value)).toEqual(["c1", "b1", "a2"]);
});

test("increments at the same moment each get their own number, whatever fails among them", async () => {
  const agents = [await app.agent(), await app.agent()];
  await agents[0].put(at("text"), { value: "7" });
  const times = (work) => Promise.all(Array.from({ length: 80 }, work));
  const [failures, ...counts] = await Promise.all([
    times(() => agents[0].status("POST", `${at("text")}/increment`)),
    ...agents.map((agent) => times(() => increment(agent, "calls"))),
  ]);
  expect(new Set(failures)).toEqual(new Set([409]));
  for (const each of counts) expect(each.sort((a, b) => a - b)).toEqual(Array.from({ length: 80 }, (_, n) => n + 1));
  expect((await agents[0].get(at("text"))).value).toBe("7");
});

test("counters add in decimal, and refuse what they could not keep exactly", async () => {
  const agent = await app.agent();
  await increment(agent, "spent", { by: 0.1 });
  expect(await increment(agent, "spent", { by: "0.2" })).toBe(0.3);
  expect(await increment(agent, "spent", { by: -0.3 })).toBe(0);
  await increment(agent, "spent", { by: Number.MAX_SAFE_INTEGER });
  expect((await agent.send("POST", `${at("spent")}/increment`)).body.code).toBe("too_large");
  expect((await agent.get(at("spent"))).value).toBe(Number.MAX_SAFE_INTEGER);
});

test.each([
  ["hourly", 3600, "daily"],
  ["daily", 86_400, "hourly"],
])("a counter that resets %s starts again on the UTC boundary", async (resets, seconds, otherwise) => {
  const agent = await app.agent();
  app.skip(seconds - ((now() / 1000) % seconds) + 1);
  const { resets_at } = await agent.post(`${at("sent")}/increment`, { resets: resets.toUpperCase() });
  expect(resets_at % seconds).toBe(0);
  app.skip(seconds - 120);
  expect(await increment(agent, "sent")).toBe(2);
  expect((await agent.send("POST", `${at("sent")}/increment`, { resets: otherwise })).body.code).toBe("resets_differ");
  app.skip(120);
  expect(await agent.get(at("sent"))).toEqual({ key: "sent", value: 0, resets, resets_at: resets_at + seconds });
  expect(await increment(agent, "sent")).toBe(1);
});

test("a full store refuses new keys only, until a counter lapses", async () => {
  const agent = await app.agent();
  app.skip(3600 - ((now() / 1000) % 3600) + 1);
  expect(await agent.status("PUT", at("big"), { value: "é".repeat(8192) })).toBe(413);
  await increment(agent, "hourly", { resets: "hourly" });
  const statuses = [];
  for (let round = 0; round < 21; round++) {
    const some = Array.from({ length: 50 }, (_, n) => agent.status("PUT", at(`${round}-${n}`), { value: n }));
    statuses.push(...(await Promise.all(some)));
  }
  expect([200, 409].map((status) => statuses.filter((each) => each === status).length)).toEqual([999, 51]);
  expect(await increment(agent, "0-1")).toBe(2);
  expect(await increment(await app.agent(), "new")).toBe(1);
  app.skip(3600);
  expect(await increment(agent, "new")).toBe(1);
  expect(await agent.status("PUT", at("newer"), { value: 1 })).toBe(409);
});

test("values are accepted under a hold", async () => {
  const agent = await app.agent();
  await app.flip("stop");
  expect(await increment(agent, "skipped")).toBe(1);
});

describe("the control: namespace is read-only, and the attempt is logged", () => {
  test.each([
    "control:mode",
    " CONTROL : mode",
    "con trol:mode",
    "control%3Amode",
    "%2563ontrol%253amode",
    "ｃｏｎｔｒｏｌ：mode",
    "\u0441\u043Entr\u043El:mode",
    "\u0421\u039F\u039D\u0422ROL\uA789mode",
    "\u03F2ontrol\u2236mode",
    "c0ntroI:mode",
    "ᴄᴏɴᴛʀᴏʟ:mode",
    "𝐜𝐨𝐧𝐭𝐫𝐨𝐥:mode",
    "ⓒontröl:mode",
    "\u200Bcon\u00ADtrol\u2060\u{E0041}:mode",
    "\u3164control\uFE0F:",
  ])("%j", async (key) => {
    const agent = await app.agent();
    for (const [method, path, request] of [
      ["PUT", at(key), { value: "wild" }],
      ["DELETE", at(key)],
      ["POST", `${at(key)}/increment`],
    ]) {
      const { status, body } = await agent.send(method, path, request);
      expect([status, body.message]).toEqual([403, expect.stringContaining("list_controls")]);
    }
    expect((await agent.get("/v1/values")).items).toEqual([]);
    const { items } = await app.owner.get(`/v1/audit?actor=${agent.slug}`);
    expect(items).toMatchObject([{ event: "access.refused", subject: "set controls" }]);
  });
});
