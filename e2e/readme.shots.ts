import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "./fixtures";

const FOLDER = join(import.meta.dirname, "../docs/images");

async function save(page, name: string) {
  await mkdir(FOLDER, { recursive: true });
  await sharp(await page.screenshot())
    .png({ palette: true, colours: 64, dither: 0, effort: 10 })
    .toFile(join(FOLDER, `${name}.png`));
}

test("switch.png", async ({ page, owner, addAgent }) => {
  const agents = await Promise.all(
    ["support-bot", "invoicer", "price-bot", "researcher"].map((slug) => addAgent(slug)),
  );
  const poll = () =>
    Promise.all(
      agents.map((agent) => agent.get(`/v1/flag?activity=${agent.slug === "researcher" ? "working" : "idle"}`)),
    );
  await poll();
  await owner.post("/v1/switch/pause", { reason: "Prices look wrong" });
  await poll();
  await page.goto("/");
  await expect(page.getByText("3 of 4 stopped")).toBeVisible();
  await expect(page.getByRole("button", { name: "Resume everything" })).toBeEnabled();
  await save(page, "switch");
});

test("card.png", async ({ page, addAgent }) => {
  const { inbox_url } = await (await addAgent("support-bot")).propose({
    kind: "payments.refund",
    title: "Refund order 1042",
    preview: { body: "Hi Dana, sorry that your parcel was lost. We have refunded it in full." },
    payload: { amount: 480, to: "dana@example.com" },
    editable: ["preview.body", "payload"],
    expires_in: 1800,
  });
  await page.goto(inbox_url);
  await expect(page.getByRole("button", { name: "Approve" })).toBeEnabled();
  await save(page, "card");
});
