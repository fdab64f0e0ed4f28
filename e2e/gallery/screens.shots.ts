// Every screen in every state: `npm run screenshots -- all FOLDER`.
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "../fixtures";
import { LONG, seedCrowd } from "../support/crowd";
import { pagesLeftOut } from "../support/pages";
import { cutRefreshesShort } from "../support/screen";
import { newVisitor } from "./visitor";

test.describe.configure({ timeout: 3_600_000 });

const SUBMIT = "[type=submit]";
/** The control that writes, on screens where it is not in a sheet. */
const WRITES = {
  switch: SUBMIT,
  "pause-now": SUBMIT,
  card: "button:text-is('Approve')",
  handoff: ".dock button",
  controls: "[role=switch]",
  devices: "button:has-text('Pair a device')",
  drills: SUBMIT,
  incidents: "button:has-text('Open an incident')",
  incident: "[type=checkbox]",
  slack: SUBMIT,
  start: "button:has-text('Hide')",
};

const withoutTabs = (invite = "none", token = "none") => ({
  "sign-in": "/sign-in",
  pairing: "/sign-in?by=pairing",
  invite: `/invite?code=${invite}`,
  "new-password": "/reset-password?code=any",
  "pause-link": `/pause/${token}`,
  offline: "/offline",
});

const PARTS = 4;
for (let part = 0; part < PARTS; part++) {
  test(`a crowded instance, part ${part + 1}`, async ({ app, outside, newDevice }) => {
    const screens = await seedCrowd(app, outside);
    const addresses = [...Object.values(screens), ...Object.values(withoutTabs()), "/setup"];
    expect(pagesLeftOut("app", addresses), "pages that the gallery leaves out").toEqual([]);
    const visitor = await newVisitor(newDevice, app.owner);
    const all = Object.entries(screens);
    for (const [name, address] of all.filter((_, index) => Math.floor((index * PARTS) / all.length) === part))
      await visitor.tour(name, address, WRITES[name]);
  });
}

test("an empty instance", async ({ owner, addAgent, newDevice }) => {
  const visitor = await newVisitor(newDevice, owner);
  const lists = "approvals approvals/history approvals/handoffs agents activity more more/outbox/destinations";
  const more =
    "access alerts controls devices drills incidents outbox pause-tokens people settings slack start tokens two-step";
  await visitor.glance("switch/1-empty", "/");
  for (const path of [...lists.split(" "), ...more.split(" ").map((name) => `more/${name}`)])
    await visitor.glance(`${path.split("/").at(-1)}/1-empty`, `/${path}`);
  const { id } = await (await addAgent("invoicer")).propose();
  await visitor.glance("card/1-empty", `/approvals/${id}`);
  const mailer = await addAgent("mailer");
  await visitor.glance("agent/1-empty", "/agents/mailer");
  await visitor.glance("runs/1-empty", "/agents/mailer/runs");
  await visitor.glance("agent-access/1-empty", "/more/access?agent=mailer");
  await visitor.glance("history/5-error", "/approvals/history?status=unheard-of");
  await visitor.glance("handoffs/5-error", "/approvals/handoffs?status=unheard-of");
  await visitor.glance("runs/5-error", "/agents/mailer/runs?status=unheard-of");
  await visitor.glance("outbox/5-bad filter", "/more/outbox?state=unheard-of");
  await visitor.glance("card-done/5-no longer kept", "/approvals/act_gone");
  await visitor.glance("run/5-no longer kept", "/agents/mailer/runs/run_gone");
  await visitor.glance("activity/1-no match", "/activity?q=unheard-of");
  await visitor.glance("activity/5-error", "/activity?days=soon");
  await owner.put("/v1/slack", { signing_secret: "0123456789abcdef0123456789abcdef" });
  await visitor.tour("slack-connected", "/more/slack");
  await mailer.state();
  const drill = await owner.post("/v1/drills", { wait_seconds: 120 });
  await visitor.glance("drill/1-running", `/more/drills/${drill.id}`);
  await visitor.glance("drill/1-seen from the switch", "/");
  await visitor.glance("not-found/1-signed in", "/agents/nobody");
  await visitor.glance("not-found/2-elsewhere", "/nowhere");
});

test("edits, a viewer, holds on everything, and failures", async ({ app, outside, server, newDevice }) => {
  const screens = await seedCrowd(app, outside);
  const visitor = await newVisitor(newDevice, app.owner);
  await visitor.glance("approvals/3-selecting", "/approvals", async (page) => {
    await page.getByRole("button", { name: "Select", exact: true }).click();
    await page.getByRole("checkbox").first().check();
  });
  await visitor.glance("card/3-editing", screens.card, async (page) => {
    await page.locator("[data-edit]").last().click();
    await page.keyboard.type(" Sorry.");
  });
  const viewer = await newVisitor(newDevice, await app.person("viewer"));
  for (const name of ["switch", "card", "more"]) await viewer.glance(`viewer/0-${name}`, screens[name]);
  await viewer.page.close();

  await app.owner.post("/v1/switch/pause");
  await visitor.tour("paused", "/");
  for (const name of ["approvals", "card", "outbox"]) await visitor.glance(`under-pause/0-${name}`, screens[name]);
  await app.owner.post("/v1/switch/stop", { reason: LONG.reason });
  await visitor.glance("stopped/2-full", "/");

  const database = new Database(join(server.env.ALLSTOP_DATA_DIR, "allstop.db"), { fileMustExist: true });
  database.exec("ALTER TABLE Handoff RENAME TO Lost").close();
  await visitor.glance("failed/1-one screen", screens.handoffs);
  await visitor.glance("failed/2-the whole app", "/more", async (page) => {
    await cutRefreshesShort(page);
    await app.owner.post("/v1/switch/resume", { reason: LONG.reason });
    await page.getByRole("heading", { name: "This screen failed" }).waitFor();
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });
});

test("before set-up", async ({ newDevice }) => (await newVisitor(newDevice)).tour("setup", "/setup", SUBMIT));

test("signed out", async ({ owner, newDevice }) => {
  const visitor = await newVisitor(newDevice);
  const { code } = await owner.post("/v1/invites", { email: LONG.email, role: "admin" });
  const { token } = await owner.post("/v1/pause-tokens", { name: LONG.name });
  for (const [name, address] of Object.entries(withoutTabs(code, token))) await visitor.tour(name, address, SUBMIT);
  await visitor.glance("invite/1-dead", withoutTabs().invite);
  await visitor.glance("pause-link/1-dead", withoutTabs()["pause-link"]);
  await visitor.glance("new-password/1-without a link", "/reset-password");
});
