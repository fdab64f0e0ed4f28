import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import Markdown from "./markdown";

const html = (source) => renderToStaticMarkup(createElement(Markdown, { source }));
const shown = (source) => html(source).replace(/<[^>]*>/g, "");

test.each([
  "<!-- secret -->",
  "a <span hidden>secret</span>",
  "[//]: # (secret)",
  '[a](https://example.com "secret")',
  "[a](https://example.com/secret)",
  "[](https://example.com/secret)",
  "[a](javascript:secret)",
  "[a][b]\n\n[b]: https://example.com/secret",
  "![a](https://example.com/secret.png)",
  "```js secret\na\n```",
  "| a |\n|:-:|\n| b | secret |",
  "[^unused]: secret",
  "> - <!-- secret -->",
])("%j shows all of its text and loads nothing", (source) => {
  expect(shown(source)).toContain("secret");
  expect(html(source)).not.toMatch(/<img|<span hidden|href="javascript|style=/);
});

test("numbers stay as written", () => {
  expect(shown("2*3*4")).toBe("2*3*4");
  expect(html("1. a\n500. b")).toContain('value="500"');
});

test("invisible characters show as escapes, also when written as entities", () => {
  expect(shown("a\u200bb &#x202E;c `d\u200b`")).toBe("a⟨U+200B⟩b ⟨U+202E⟩c d⟨U+200B⟩");
});

test("ordinary markdown is rendered", () => {
  expect(html("**Hi** Dana\n\n| a |\n|--:|\n| b |")).toMatch(/<strong>Hi<\/strong>.*<td>b<\/td>/s);
});
