import { expect, test } from "vitest";
import { startAllstop } from "@/lib/testing/allstop";
import { outboxOf } from "@/lib/testing/outbox";

const app = await startAllstop();
const { setUp, item } = outboxOf(app);

const statesOf = (ids) => Promise.all(ids.map(async (id) => (await item(id)).state));

/** Three agents under a pause of their tag, each with one item. The last has a pause of its own too. */
async function frozenUnderTag(tag) {
  const [slugs, ids] = [[], []];
  for (let n = 0; n < 3; n++) {
    const { agent, queue } = await setUp({ delay_seconds: 900 });
    await app.owner.put(`/v1/agents/${agent.slug}/tags`, { tags: [tag] });
    slugs.push(agent.slug);
    ids.push(await queue());
  }
  await app.flip("pause", { tag });
  await app.flip("pause", { agent: slugs[2] });
  return { slugs, ids };
}

test.each([
  ["unsaid", undefined, "queued", { sending: 1, discarded: 0 }],
  ["send", "send", "queued", { sending: 1, discarded: 0 }],
  ["discard", " Discard ", "discarded", { sending: 0, discarded: 1 }],
])("a resume deals with the items of the agents that start again: %s", async (tag, frozen, state, outbox) => {
  const { slugs, ids } = await frozenUnderTag(tag);
  expect((await app.flip("resume", { tag, frozen, keep_paused: [slugs[1]] })).outbox).toEqual(outbox);
  expect(await statesOf(ids)).toEqual([state, "frozen", "frozen"]);
});

test("a resume that asks, or is refused, changes nothing", async () => {
  const tag = "asking";
  const { slugs, ids } = await frozenUnderTag(tag);
  const resume = async (more) =>
    (await app.owner.send("POST", "/v1/switch/resume", { tag, reason: "Fixed", ...more })).body;
  expect(await resume({ frozen: "ask" })).toMatchObject({ code: "items_frozen", frozen: 2 });
  expect(await resume({ frozen: "discard", hold_id: "hold_earlier" })).toMatchObject({ code: "hold_changed" });
  expect(await resume({ frozen: "discard", keep_paused: ["nobody"] })).toMatchObject({ code: "not_found" });
  expect((await resume({ frozen: "drop" })).message).toContain("frozen");
  expect(await statesOf(ids)).toEqual(["frozen", "frozen", "frozen"]);

  expect(await resume({ frozen: "ask", keep_paused: slugs })).toMatchObject({ outbox: { sending: 0, discarded: 0 } });
});
