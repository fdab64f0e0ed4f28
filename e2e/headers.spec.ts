import { expect, test } from "./fixtures";
import { raiseViolations } from "./support/policy-violations";

const nonceOf = (answer) => answer.headers.get("content-security-policy").match(/script-src 'nonce-(.+?)'/)[1];

test("each page has a nonce of its own on every script, which a request cannot choose", async ({ app }) => {
  const headers = { "content-security-policy": "script-src 'nonce-chosen'" };
  const paths = ["/sign-in", "/sign-in", "/offline", "/no-such-page"];
  const pages = await Promise.all(paths.map((path) => app.client().send("GET", path, undefined, { headers })));
  expect(new Set(pages.map(nonceOf)).size).toBe(paths.length);
  for (const page of pages) {
    const nonces = page.text.match(/<script[^>]*>/g).map((tag) => tag.match(/nonce="(.+?)"/)?.[1]);
    expect([...new Set(nonces)]).toEqual([nonceOf(page)]);
    expect(page.headers.get("content-security-policy")).not.toContain("unsafe");
    expect(page.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
    expect(page.headers.get("strict-transport-security")).toBeNull();
  }
});

test("no answer may be sniffed, from the fast lane or from Next", async ({ owner }) => {
  for (const path of ["/v1/switch", "/v1/flag", "/v1/people", "/v1/audit/export", "/v1/nothing", "/sw.js"]) {
    expect((await owner.send("GET", path)).headers.get("x-content-type-options"), path).toBe("nosniff");
  }
});

// Without `newDevice`, which would fail this test for the very violations that it looks for.
test("markup that gets into a page runs nothing and loads nothing", async ({ app, outside, browser }) => {
  const context = await browser.newContext();
  await raiseViolations(context);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message.split(" ")[0]));
  const markup = `<script>window.ran = 1</script><img src="${outside.origin}/a.png" onerror="window.ran = 1"><p style="color:red">`;
  await page.route("**/sign-in", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace("</body>", `${markup}</body>`) });
  });
  await page.goto(`${app.origin}/sign-in`);
  await expect.poll(() => errors.sort()).toEqual(["img-src", "script-src-attr", "script-src-elem", "style-src-attr"]);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await context.close();
});

test("a sheet's own style gets past the policy, and holds the page still", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Stop everything" }).tap();
  await expect(page.locator("body")).toHaveCSS("overflow", "hidden");
});

test.describe("at an https address", () => {
  test.use({ serverEnv: { ALLSTOP_URL: "https://allstop.example.com" } });

  test("browsers are told to stay on https", async ({ app }) => {
    const { headers } = await app.client().send("GET", "/sign-in");
    expect(headers.get("strict-transport-security")).toBe("max-age=31536000");
  });
});
