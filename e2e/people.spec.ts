import { checkScreen, copied, expect, fillIn, OWNER, openTab, printed, problem, test } from "./fixtures";

const RUNNING = { name: "Running", level: 1 };

test("set-up needs the printed code, keeps what was typed, and happens once", async ({ server, newDevice }) => {
  const page = await newDevice();
  const link = await printed(server, /http\S+setup\S+/);
  await page.goto("/approvals");
  const typed = { "Your name": OWNER.name, Email: "Sam@Example.com", Password: OWNER.password };
  await fillIn(page, { "Set-up code": "a guess", ...typed }, "Create the owner");
  await expect(problem(page)).toContainText("That is not the set-up code");

  await fillIn(page, { "Set-up code": ` ${new URL(link).searchParams.get("code")} ` }, "Create the owner");
  await expect(page.getByRole("heading", RUNNING)).toBeVisible();
  await page.goto("/more/tokens");
  await expect(page.getByText("No tokens yet")).toBeVisible();

  const latecomer = await newDevice();
  await latecomer.goto(link);
  await expect(latecomer).toHaveURL("/sign-in");
});

test("a card's link, opened while signed out, returns to the card", async ({ addAgent, newDevice }) => {
  const { inbox_url } = await (await addAgent("billing")).propose({ title: "Refund order 7" });
  const page = await newDevice();
  await page.goto(inbox_url);
  await checkScreen(page, "sign-in");
  await fillIn(page, { Email: OWNER.email, Password: "not the password" }, "Sign in");
  await expect(problem(page)).toHaveText("That email and password do not match.");
  await fillIn(page, { Password: OWNER.password }, "Sign in");
  await expect(page.getByRole("heading", { name: "Refund order 7" })).toBeVisible();

  await page.goto("/sign-in?next=//127.0.0.1:1/elsewhere");
  await expect(page).toHaveURL("/");
});

test("an invite works once, and a changed role or a removal shows on the open screen", async ({ page, newDevice }) => {
  await page.goto("/more");
  await checkScreen(page, "more");
  await page.getByRole("link", { name: "People" }).tap();
  await page.getByRole("button", { name: "Invite" }).tap();
  await page.getByLabel("Role").selectOption("viewer");
  await checkScreen(page, "invite-sheet");
  await fillIn(page, { "Their email": "Kim@example.com" }, "Make the link");
  const link = await copied(page, "Invite link");
  await page.getByRole("button", { name: "Done" }).tap();
  await expect(page.getByRole("region", { name: "Invited" })).toContainText("kim@example.com");
  await checkScreen(page, "people");

  const kim = await newDevice();
  await kim.goto(link);
  await checkScreen(kim, "invite");
  await fillIn(kim, { "Your name": "Kim", Password: "a long enough password" }, "Join");
  await expect(kim.getByText("As a viewer you can watch, but not pause.")).toBeVisible();

  await page.getByRole("link", { name: "kim@example.com" }).tap();
  await page.getByRole("button", { name: "Change the role" }).tap();
  await page.getByLabel("Role", { exact: true }).selectOption("developer");
  await page.getByRole("button", { name: "Save role" }).tap();
  await expect(kim.getByRole("button", { name: "Pause everything" })).toBeVisible();
  await expect(kim.getByRole("button", { name: "Stop everything" })).toHaveCount(0);
  await checkScreen(page, "person");

  await page.getByRole("button", { name: "Remove from Allstop" }).tap();
  await page.getByRole("button", { name: "Remove", exact: true }).tap();
  await expect(page).toHaveURL("/more/people");
  await expect(kim).toHaveURL("/sign-in");
  await kim.goto(link);
  await expect(kim.getByRole("heading", { name: "This invite does not work" })).toBeVisible();
});

test("a typed pairing code signs in a device with no cookies, once, until it is revoked", async ({
  page,
  newDevice,
}) => {
  await page.goto("/more/devices");
  await page.getByRole("button", { name: "Pair a device" }).tap();
  const code = await page.getByRole("dialog").locator("code").innerText();
  await checkScreen(page, "pairing-sheet");

  const phone = await newDevice();
  await phone.goto(`/sign-in?code=${code}`);
  await expect(phone.getByRole("textbox", { name: "Pairing code" })).toHaveValue(code);
  await checkScreen(phone, "sign-in-pairing");
  await phone.goto("/");
  await phone.getByRole("link", { name: "Pairing code" }).tap();
  await fillIn(phone, { "Pairing code": ` ${code.toLowerCase().replace("-", " ")}` }, "Sign in");
  await expect(phone.getByRole("heading", RUNNING)).toBeVisible();

  await expect(page.getByRole("dialog")).toContainText("is signed in");
  await page.getByRole("button", { name: "Close" }).tap();
  await checkScreen(page, "devices");
  await page.getByRole("button", { name: /^Revoke .+/ }).tap();
  await page.getByRole("button", { name: "Revoke", exact: true }).tap();
  await expect(phone).toHaveURL("/sign-in");

  await phone.goto(`/sign-in?code=${code}`);
  await phone.getByRole("button", { name: "Sign in" }).tap();
  await expect(problem(phone)).toContainText("That code is wrong, used, or older than two minutes");
});

test("a password is changed in the app, or reset from the server's shell", async ({ page, server, runNode }) => {
  await page.goto("/more");
  await page.getByRole("button", { name: "Change your password" }).tap();
  await fillIn(page, { "Present password": "wrong", "New password": "my second password" }, "Change password");
  await expect(problem(page)).toHaveText("“Present password” is not your password.");
  await checkScreen(page, "password-sheet");
  await fillIn(page, { "Present password": OWNER.password }, "Change password");
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await page.getByRole("button", { name: "Close" }).tap();

  await page.getByRole("button", { name: "Sign out" }).tap();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).tap();
  await page.getByRole("link", { name: "Lost your password or phone?" }).tap();
  expect(await copied(page, "Command")).toContain("npm run reset-password");
  await checkScreen(page, "lost-password");
  expect((await page.request.get("/v1/people")).status()).toBe(401);

  await page.goto(await printed(runNode(["scripts/reset-password.mjs", OWNER.email], server.env), /http\S+/));
  await checkScreen(page, "reset-password");
  await fillIn(page, { "New password": "my third password" }, "Save and sign in");
  await expect(page.getByRole("heading", RUNNING)).toBeVisible();
});

test("a personal token is shown once and works until revoked; settings are saved", async ({ page, app }) => {
  await page.goto("/more/tokens");
  await page.getByRole("button", { name: "Add a token" }).tap();
  await fillIn(page, { "What is it for?": "Deploy script" }, "Make the token");
  const token = await copied(page, "Token, shown only once");
  await page.getByRole("button", { name: "I have saved it" }).tap();
  await expect(page.getByText(token)).toHaveCount(0);
  await checkScreen(page, "tokens");

  await openTab(page, "More");
  await page.getByRole("link", { name: "Settings" }).tap();
  await page.getByRole("button", { name: "Push contact" }).tap();
  await fillIn(page, { Contact: "a@localhost" }, "Save");
  await expect(problem(page)).toContainText("Apple refuses every push");
  await page.getByRole("button", { name: "Close" }).tap();
  await page.getByRole("button", { name: "Callback origins" }).tap();
  await fillIn(page, { "Each origin": " https://Agents.example.com/hook\n\nhttps://b.example.com," }, "Save");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await checkScreen(page, "settings");
  const script = app.client(token);
  const { callback_origins } = await script.get("/v1/settings");
  expect(callback_origins).toEqual(["https://agents.example.com", "https://b.example.com"]);

  await page.goto("/more/tokens");
  await page.getByRole("button", { name: "Revoke Deploy script" }).tap();
  await page.getByRole("button", { name: "Revoke", exact: true }).tap();
  await expect(page.getByText("Deploy script")).toHaveCount(0);
  expect(await script.status("GET", "/v1/settings")).toBe(401);
});
