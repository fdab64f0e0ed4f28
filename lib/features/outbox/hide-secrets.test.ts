import { expect, test } from "vitest";
import { withoutSecrets } from "./hide-secrets";

const TOKEN = "sk_live/9f8e7d+6c5b4a";
const cleaned = (text, isWhole = true) => withoutSecrets({ text, isWhole }, [`Bearer ${TOKEN}`, "2"]);

test.each([
  [`No such key: ${TOKEN}.`, "No such key: [hidden]."],
  [JSON.stringify({ [TOKEN]: [`Bearer ${TOKEN}`] }), { "[hidden]": ["[hidden]"] }],
  [`"${TOKEN.replace("/", "\\/")}"`, "[hidden]"],
  [`key=${encodeURIComponent(TOKEN)}`, "[hidden]"],
  [`<p>${TOKEN.replace("/", "&#x2F;")}</p>`, "[hidden]"],
  [btoa(`key ${TOKEN}`), expect.stringContaining("[hidden]")],
  ['{"version":2,"note":"2 rows"}', { version: 2, note: "2 rows" }],
])("%s", (text, expected) => {
  expect(cleaned(text)).toEqual(expected);
});

test("an answer that was cut inside a secret keeps none of it", () => {
  expect(cleaned(`${"x".repeat(500)}${TOKEN.slice(0, -2)}`, false)).toMatch(/^x+$/);
});
