import { slackStandIn } from "../lib/testing/slack";
import { checkScreen, expect, fillIn, problem, test } from "./fixtures";

test("Slack is connected, an account is linked, and its pause shows", async ({ app, page, outside, newDevice }) => {
  const slack = slackStandIn(app.origin, outside);
  const developer = await newDevice({ as: await app.person("developer") });
  await developer.goto("/more/slack");
  await expect(developer.getByText("Slack is not set up")).toBeVisible();

  await page.goto("/more");
  await page.getByRole("link", { name: "Slack" }).tap();
  const create = new URL(await page.getByRole("link", { name: "Create the app" }).getAttribute("href"));
  expect(JSON.parse(create.searchParams.get("manifest_json"))).toEqual(await app.owner.get("/v1/slack/manifest"));
  await checkScreen(page, "slack-set-up");
  await fillIn(page, { "Signing secret": "xoxb-token" }, "Connect");
  await expect(problem(page)).toContainText("32 letters and digits");
  const { signing_secret, webhook_url } = slack.settings;
  await fillIn(
    page,
    { "Signing secret": signing_secret, "Webhook address, to post held calls": webhook_url },
    "Connect",
  );

  await page.getByRole("button", { name: "Post a test message" }).tap();
  await expect(page.getByText("Slack accepted it.")).toBeVisible();
  expect(slack.posts()).toHaveLength(1);
  await checkScreen(page, "slack");

  await page.getByRole("button", { name: "Link my Slack account" }).tap();
  const command = await page.getByText(/^\/allstop-link /).textContent();
  await checkScreen(page, "slack-link");
  const sam = slack.user();
  await sam.type(command);
  await expect(page.getByRole("region", { name: "Your account" })).toContainText("@dana");
  await sam.type("/pause-all bad prompt");
  await expect(page.getByRole("banner")).toContainText("Everything is paused");
  await checkScreen(page, "slack-linked");

  await page.getByRole("button", { name: "Unlink" }).tap();
  await fillIn(page, {}, "Unlink");
  await expect(page.getByText("Not linked yet")).toBeVisible();
  await expect(developer.getByText("Not linked yet")).toBeVisible();
  await expect(developer.getByRole("region", { name: "Connection" })).toHaveCount(0);
});
