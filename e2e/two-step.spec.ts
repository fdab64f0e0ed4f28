import { codeAt, setUpTwoStep } from "../lib/testing/authenticator";
import { checkScreen, copied, expect, fillIn, OWNER, openTab, printed, problem, test } from "./fixtures";

const RUNNING = { name: "Running", level: 1 };
const PASSWORD = { Password: OWNER.password };

/** From the two-step screen. Gives the secret and the recovery codes. */
async function setUpApp(page) {
  await page.getByRole("button", { name: "Set up an app" }).tap();
  await fillIn(page, PASSWORD, "Continue");
  const secret = await copied(page, "Key, for typing in");
  await checkScreen(page, "two-step-app");
  await fillIn(page, { Code: codeAt(secret, Date.now()) }, "Turn on");
  const recovery = (await copied(page, "Recovery codes, shown only once")).split("\n");
  await expect(page.getByText("It is on")).toBeAttached();
  await checkScreen(page, "two-step-recovery");
  await page.getByRole("button", { name: "I have saved them" }).tap();
  return { secret, recovery };
}

test("two-step sign-in is set up, asked for at the next sign-in, and turned off", async ({ page, newDevice }) => {
  await page.goto("/more");
  await page.getByRole("link", { name: "Two-step sign-in" }).tap();
  await expect(page.getByRole("switch", { name: "Require it" })).toBeDisabled();
  const { secret, recovery } = await setUpApp(page);
  await checkScreen(page, "two-step");

  const phone = await newDevice();
  await phone.goto("/more/devices");
  await fillIn(phone, { Email: OWNER.email, ...PASSWORD }, "Sign in");
  await fillIn(phone, { Code: "12345" }, "Continue");
  await expect(problem(phone)).toContainText("has 6 digits");
  await checkScreen(phone, "sign-in-code");
  expect((await phone.request.get("/v1/switch")).status()).toBe(401);
  await fillIn(phone, { Code: codeAt(secret, Date.now() + 30_000) }, "Continue");
  await expect(phone.getByRole("heading", { name: "Devices" })).toBeVisible();

  await page.getByRole("button", { name: "New recovery codes" }).tap();
  await fillIn(page, { ...PASSWORD, Code: recovery[0] }, "Make new codes");
  const [fresh] = (await copied(page, "Recovery codes, shown only once")).split("\n");
  await page.getByRole("button", { name: "I have saved them" }).tap();
  await page.getByRole("button", { name: "Turn it off" }).tap();
  await fillIn(page, { ...PASSWORD, Code: fresh }, "Turn off");
  await expect(page.getByText("It is off")).toBeVisible();
});

test("when it is required, someone without it can still pause, and the rest waits for it", async ({
  app,
  page,
  addAgent,
  newDevice,
}) => {
  const [agent, admin] = [await addAgent("mailer"), await app.person("admin")];
  const { inbox_url } = await agent.propose({ title: "Send the newsletter" });
  const phone = await newDevice({ as: admin });
  await phone.goto("/");
  await setUpTwoStep(app.owner);
  await page.goto("/more/two-step");
  await expect(page.getByText(`Not set up yet: ${admin.email}`)).toBeVisible();
  await page.getByRole("switch", { name: "Require it" }).tap();

  await expect(phone.getByRole("link", { name: "Two-step sign-in is required" })).toBeVisible();
  await checkScreen(phone, "two-step-owed-switch");
  await phone.getByRole("button", { name: "Pause everything" }).tap();
  await expect(phone.getByRole("heading", { name: "Paused" })).toBeVisible();
  expect(await agent.state()).toBe("paused");
  await expect(phone.getByRole("button", { name: "Resume" })).toHaveCount(0);
  await phone.goto("/agents/mailer");
  await expect(phone.getByRole("button", { name: "Pause mailer" })).toBeEnabled();

  await openTab(phone, "Approvals");
  await expect(phone.getByText("An owner requires it")).toBeVisible();
  await phone.goto(inbox_url);
  await expect(phone).toHaveURL("/more/two-step");
  await checkScreen(phone, "two-step-owed");
  await setUpApp(phone);
  await openTab(phone, "Switch");
  await expect(phone.getByRole("button", { name: "Resume" })).toBeEnabled();

  await page.goto(`/more/people/${admin.id}`);
  await page.getByRole("button", { name: "Reset two-step sign-in" }).tap();
  await checkScreen(page, "two-step-reset-sheet");
  await fillIn(page, {}, "Reset");
  await expect(phone.getByRole("link", { name: "Two-step sign-in is required" })).toBeVisible();
});

test("a new password still needs a code, unless the shell was told of a lost phone", async ({
  owner,
  server,
  runNode,
  newDevice,
}) => {
  const { recovery } = await setUpTwoStep(owner);
  async function reset(...options) {
    const page = await newDevice();
    const command = runNode(["scripts/reset-password.mjs", OWNER.email, ...options], server.env);
    await page.goto(await printed(command, /http\S+/));
    await fillIn(page, { "New password": "my second password" }, "Save and sign in");
    return page;
  }
  const first = await reset();
  await fillIn(first, { Code: recovery[0] }, "Continue");
  await expect(first.getByRole("heading", RUNNING)).toBeVisible();

  await expect((await reset("--lost-phone")).getByRole("heading", RUNNING)).toBeVisible();
  await expect(first).toHaveURL("/sign-in");
  expect((await owner.get("/v1/two-step")).on).toBe(false);
});
