import { devices } from "@playwright/test";
import { hasEnded, obey, reportWhen } from "../lib/testing/drills";
import { checkScreen, expect, openTab, test, turnOnAlerts } from "./fixtures";

/** A test cannot install the app, so this stands in for the browser's word that it runs as one. */
async function openFromHomeScreen(page) {
  await page.addInitScript(() => {
    const ask = matchMedia;
    window.matchMedia = (query) => ask(query === "(display-mode: standalone)" ? "all" : query);
  });
  await page.reload();
}

test("the checklist says why push cannot work here, leaves Pause in reach, and can be hidden", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("button", { name: "Pause everything" })).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "Getting started" }).tap();
  await expect(page.getByText("Push cannot work from this address")).toBeVisible();
  await expect(page.getByText("only on the server’s own machine")).toBeVisible();
  await checkScreen(page, "start");
  await page.getByRole("link", { name: "Get an HTTPS address" }).tap();
  await expect(page.getByRole("heading", { name: "An HTTPS address", exact: true })).toBeVisible();
  await expect(page.locator("main")).toContainText("ALLSTOP_URL");

  await page.goBack();
  await page.getByRole("button", { name: "Hide this" }).tap();
  await expect(page.getByRole("button", { name: "Show this" })).toBeVisible();
  await openTab(page, "Switch");
  await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Getting started" })).toHaveCount(0);
});

test("the drill step says how the last drill went, and leads to its report", async ({ app, owner, page, addAgent }) => {
  const step = page.getByRole("link", { name: "Run a drill" });
  const start = async (wait_seconds) => (await owner.post("/v1/drills", { wait_seconds })).id;
  const agent = await addAgent("mailer");
  await page.goto("/more/start");
  await start(1);
  await expect(step).toContainText("tested nothing, because no agent was running");

  await agent.state();
  await start(600);
  await expect(step).toContainText("One is running");
  await app.flip("resume");
  await expect(step).toContainText("ended early");

  await agent.state();
  await start(1);
  await expect(step).toContainText("The last one failed");
  await expect(page.getByText("2 of 7 done")).toBeVisible();
  await step.scrollIntoViewIfNeeded();
  await checkScreen(page, "start-drill-failed");
  await step.tap();
  await expect(page.getByRole("main")).toContainText("did not read the flag");
});

test.describe("with an HTTPS address", () => {
  test.use({ serverEnv: { ALLSTOP_URL: "https://allstop.example.com" } });

  test("the checklist ends when a push is tapped on the phone", async ({ owner, newDevice, addAgent, outside }) => {
    const laptop = await newDevice({ as: owner, userAgent: devices["Desktop Chrome"].userAgent });
    const reaches = (count) => expect(laptop.getByText(`${count} of 7 done`)).toBeVisible();
    const deviceNames = async () => (await owner.get("/v1/credentials")).items.map(({ name }) => name);
    await laptop.goto("/more/start");
    await expect(laptop.getByText("On your phone, open https://allstop.example.com")).toBeVisible();
    await reaches(1);
    const signOff = await obey(await addAgent("mailer"));
    await reaches(2);
    const page = await newDevice({ as: owner });
    await reaches(3);
    const steps = laptop.getByRole("main").getByRole("listitem");
    // A tab on the phone is not the app, and the app on a computer is not on the phone.
    await page.goto("/more/start/install");
    await checkScreen(page, "install");
    await openFromHomeScreen(laptop);
    await expect.poll(deviceNames).toContain("Installed app, Chrome on Windows");
    await laptop.reload();
    await expect(steps).toHaveText([
      /^Connect an agentDone/,
      /^Give the server a stable HTTPS addressDone/,
      /^Install the app on your phoneAdd/,
      /^Pair your phoneDone/,
      /^Allow alerts/,
      /^Run a drill/,
      /^Get an alert on your phone/,
    ]);
    await checkScreen(laptop, "start-install");
    await openFromHomeScreen(page);
    await reaches(4);
    const phone = await turnOnAlerts(page, outside);
    await reaches(5);
    await reportWhen(owner, (await owner.post("/v1/drills", {})).id, hasEnded);
    await signOff();

    await laptop.getByRole("button", { name: "Send a test alert" }).tap();
    const { path } = await phone.deliver((await phone.pushAbout("Alerts work")).text);
    await reaches(6);
    await phone.tap(path);
    await expect(page.getByText("The test reached this device")).toBeVisible();
    await expect(laptop.getByText("You are set")).toBeVisible();
    await checkScreen(laptop, "start-done");
  });
});
