import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { connect } from "./connect";
import { loseOnce, startRelay } from "./relay";

const app = await startAllstop();

test("a control is read afresh, by any spelling, and a missing one is named", async () => {
  const { allstop, agent, flip } = await connect(app);
  for (const value of [50, 20]) {
    await app.owner.put("/v1/controls/refund-limit", { type: "number", value, description: "Most", agent: agent.slug });
    for (const name of ["refund-limit", " Refund Limit ", "control:refund-limit"]) {
      expect(await allstop.controls.get(name)).toBe(value);
    }
  }
  await flip("pause");
  expect(await allstop.controls.all()).toEqual({ paused: true, "refund-limit": 20 });
  await expect(allstop.controls.get("limit")).rejects.toThrow('no control "limit"');
  await expect(allstop.values.set("control:refund-limit", 99)).rejects.toMatchObject({ status: 403 });
});

test("any text is a key, and none reaches another endpoint", async () => {
  const { values } = (await connect(app)).allstop;
  for (const key of ["a/increment", "../switch", "a?b#c", "100%", "%2e%2e", "größe 1"]) {
    expect(await values.get(key)).toBeUndefined();
    await values.set(key, { key });
    expect(await values.get(key)).toEqual({ key });
    await values.delete(key);
    expect(await values.get(key)).toBeUndefined();
  }
  for (const key of ["", ".", ".."]) await expect(values.get(key)).rejects.toMatchObject({ code: "invalid_input" });
});

test("a counter adds up across instances, resets, and never counts one request twice", async () => {
  const relay = await startRelay(app.origin);
  const { allstop, another } = await connect(app, { url: relay.url });
  await Promise.all([allstop, another()].map(({ values }) => values.increment("spent", { by: 0.1, resets: "daily" })));
  loseOnce(relay, /increment$/);
  await expect(allstop.values.increment("spent", { by: 0.1 })).rejects.toThrow("may have taken effect");
  expect(await allstop.values.get("spent")).toBe(0.3);
  app.skip(86_400);
  expect(await allstop.values.increment("spent")).toBe(1);
});
