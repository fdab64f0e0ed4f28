import { expect, test } from "vitest";
import { returnPath } from "./return-path";

test.each(["/approvals/act_1", "/activity?event=switch&q=a+b"])("%s is returned to", (next) =>
  expect(returnPath(next)).toBe(next),
);

test.each([
  undefined,
  "https://example.com/a",
  "//example.com/a",
  "/\\example.com/a",
  "/\t/example.com/a",
  "/.//example.com/a",
  "/a/..//example.com",
  "javascript:alert(1)",
  "blob:http://allstop.invalid/a",
  "http://",
])("%j leads to the switch", (next) => expect(returnPath(next)).toBe("/"));
