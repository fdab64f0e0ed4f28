import { expect, test } from "vitest";
import { readValue, valueText } from "./condition-text";

test.each([
  [" 100 ", "gt", 100],
  ["12,5", "lte", 12.5],
  ["Control: refund-limit", "gt", "Control: refund-limit"],
  ["5", "eq", 5],
  ["“5”", "eq", "5"],
  ["007", "eq", "007"],
  ["TRUE", "eq", true],
  [" prod ", "ne", "prod"],
  ["eu\r\n\r\n 7 \n", "in", ["eu", 7]],
])("%j after %s is %j", (typed, op, value) => expect(readValue(typed, op)).toEqual(value));

test.each([
  ["1,500", "gt", "could mean 1500 or 1.5"],
  ["$50", "gt", "no unit or currency"],
  ["12345678901234567890", "eq", "put it in quotes"],
  ["eu, us", "in", "a line of its own"],
])("%j after %s is refused", (typed, op, cause) => expect(() => readValue(typed, op)).toThrow(cause));

test("a saved list is shown so that it reads back the same", () => {
  const list = ["5", 5, "true", false, null, "", " a ", '"b"', "Lee, Pat", "10.0.0.1", -0.25, "control:mode"];
  expect(readValue(valueText(list), "in")).toEqual(list);
});
