import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { test } from "@playwright/test";
import { freePort } from "../lib/testing/outside";
import { expect, fillIn, openTab, printed } from "./fixtures";

test("the demo signs a newcomer in, with agents to approve and pause, and leaves nothing", async ({
  page,
}, testInfo) => {
  const temporary = testInfo.outputPath("tmp");
  mkdirSync(temporary);
  // As in a shell that is set up for a real Allstop.
  const real = { ALLSTOP_DATA_DIR: `${temporary}/real`, DATABASE_URL: "not for the demo", ALLSTOP_URL: "nor this" };
  const child = spawn("npm", ["run", "demo", "--", "--port", `${await freePort()}`], {
    env: { ...process.env, ...real, TMPDIR: temporary },
    detached: true,
  });
  const closed = once(child, "close");
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  const demo = { output: () => Buffer.concat(chunks).toString() };
  const leftovers = () => readdirSync(temporary).filter((name) => /^(allstop|real)/.test(name));

  try {
    await expect.poll(demo.output, { timeout: 60_000 }).toContain("The demo is running");
    await page.goto(await printed(demo, /http:\S+\/sign-in\?code=\S+/));
    await fillIn(page, {}, "Sign in");
    await expect(page.getByRole("heading", { name: "Running" })).toBeVisible();

    await openTab(page, "Approvals");
    await expect(page.getByRole("link", { name: "refund" })).toBeVisible();
    await page.getByRole("link", { name: "Reply to Dana" }).tap();
    await page.getByRole("button", { name: "Approve", exact: true }).tap();
    await printed(demo, /support +sent to dana@example.com/);

    await openTab(page, "Switch");
    await page.getByRole("button", { name: "Pause everything" }).tap();
    await expect(page.getByText("3 of 3 stopped")).toBeVisible();
    await printed(demo, /importer +skipped/);
    expect(leftovers()).toEqual([expect.stringMatching(/^allstop-demo-/)]);
  } finally {
    // To the whole group, as Ctrl-C is.
    if (child.exitCode === null) process.kill(-child.pid, "SIGINT");
    await closed;
    await testInfo.attach("demo", { body: demo.output() });
  }
  expect(leftovers()).toEqual([]);
});
