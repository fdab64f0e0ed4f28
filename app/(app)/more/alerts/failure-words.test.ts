import { expect, test } from "vitest";
import { failureWords } from "./failure-words";

test.each([
  ['{"reason":"BadJwtToken"}', "BadJwtToken"],
  ['{"code": 401, "error": "Unauthorized", "message": "Invalid bearer token", "more_in…', "Invalid bearer token"],
  ["the key does not match", "the key does not match"],
  ['{"code":7}', '{"code":7}'],
])("a push service's answer %s", (body, words) =>
  expect(failureWords(`The push service answered 403. ${body}`)).toBe(`The push service answered 403. ${words}`),
);
