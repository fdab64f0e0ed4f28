import { expect, onTestFinished, test } from "vitest";
import { now } from "@/lib/platform/clock";
import { startAllstop } from "@/lib/testing/allstop";
import { eventually, OWNER } from "@/lib/testing/client";
import { hasEnded, reportWhen } from "@/lib/testing/drills";
import { nextTime } from "./next-time";

const app = await startAllstop();
const { owner } = app;

test.each([
  ["week", "tuesday", "10:00", "Europe/Oslo", "2027-03-22T00:00Z", "2027-03-23T09:00Z"],
  // Summer time began in between.
  ["week", "tuesday", "10:00", "Europe/Oslo", "2027-03-23T09:00Z", "2027-03-30T08:00Z"],
  // A time that the clocks skip, and one that they show twice.
  ["week", "sunday", "02:30", "Europe/Oslo", "2027-03-27T00:00Z", "2027-03-28T01:00Z"],
  ["week", "sunday", "02:30", "Europe/Oslo", "2027-10-31T00:30Z", "2027-11-07T01:30Z"],
  ["month", "monday", "08:00", "Pacific/Auckland", "2027-01-10T00:00Z", "2027-01-31T19:00Z"],
  ["month", "sunday", "08:00", "UTC", "2027-01-10T00:00Z", "2027-02-07T08:00Z"],
  ["quarter", "friday", "16:45", "America/New_York", "2027-01-10T00:00Z", "2027-04-02T20:45Z"],
])("every %s on %s at %s in %s, after %s", (every, weekday, time, timeZone, after, next) => {
  expect(new Date(nextTime({ every, weekday, time, timeZone }, Date.parse(after)))).toEqual(new Date(next));
});

const PLAN = { every: "week", weekday: "tuesday", time: "09:30", time_zone: "America/New_York" };

async function scheduled() {
  const { slug } = await app.agent();
  const schedule = await owner.post("/v1/drill-schedules", { ...PLAN, agent: slug });
  onTestFinished(() => owner.delete(`/v1/drill-schedules/${schedule.id}`));
  return {
    ...schedule,
    reach: (late = 0) => app.skip(schedule.next_at - now() / 1000 + late),
    events: async () => (await owner.get(`/v1/audit?event=drill&subject=${slug}`)).items,
    hasMovedOn: async () => (await owner.get("/v1/drill-schedules")).items[0].next_at > schedule.next_at,
  };
}

test("a schedule starts one drill at its time, and moves on", async () => {
  const schedule = await scheduled();
  schedule.reach(-600);
  expect((await owner.get("/v1/drills")).items).toEqual([]);
  schedule.reach(1);
  await eventually(schedule.hasMovedOn);
  const { items } = await owner.get("/v1/drills");
  expect(items).toMatchObject([{ agent: schedule.agent, started_by: `a schedule of ${OWNER.email}` }]);
  await reportWhen(owner, items[0].id, hasEnded);
});

test.each([
  ["long after its time", 7200, /was down/],
  ["under a real hold", 1, /paused everything/],
])("it is skipped, and says so, %s", async (_, late, reason) => {
  const schedule = await scheduled();
  if (late === 1) await app.flip("pause");
  schedule.reach(late);
  await eventually(schedule.hasMovedOn);
  const skipped = { event: "drill.skipped", reason: expect.stringMatching(reason) };
  expect(await schedule.events()).toMatchObject([skipped, { event: "drill.scheduled" }]);
});

test("typed another way it is the same schedule, and what is unclear is refused by name", async () => {
  const { id, agent } = await scheduled();
  const send = async (change) => (await owner.send("POST", "/v1/drill-schedules", { ...PLAN, agent, ...change })).body;
  expect((await send({ every: "Week", weekday: " TUESDAY", time: "9.30", time_zone: "america/new york " })).id).toBe(
    id,
  );
  for (const change of [{ time: "9:30 pm" }, { time: "24:00" }, { time_zone: "EST" }, { time_zone: "Mars/Olympus" }]) {
    expect((await send(change)).issues.map((issue) => issue.path)).toEqual(Object.keys(change));
  }
});
