import { expect, test } from "vitest";
import { headersIn } from "./header-lines";

test("headers are read as people paste them", () => {
  expect(headersIn("\r\n Authorization : Bearer a:b \r\n\nX-Team:7")).toEqual({
    authorization: "Bearer a:b",
    "x-team": "7",
  });
});

test.each([
  ["sk_live_1", "Line 1 of the headers must"],
  ["A: 1\nBearer sk_live:1", "Line 2 of the headers must"],
  ["A: ", "Line 1 of the headers must"],
  ["A: 1\na: 2", "Line 2 of the headers repeats"],
])("%j is refused", (text, words) => {
  expect(() => headersIn(text)).toThrow(words);
});
