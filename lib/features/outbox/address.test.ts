import { expect, test } from "vitest";
import { addressOf, checkedAddress, routeOf } from "./address";

const BASE = "https://crm.example/api/?account=7";

test.each([
  [undefined, BASE],
  [" contacts/7 ", "https://crm.example/api/contacts/7?account=7"],
  ["/%61dmin//x", "https://crm.example/api/admin/x?account=7"],
  ["/a%2fb c", "https://crm.example/api/a%2Fb%20c?account=7"],
  ["/v1.2/..x?page=2", "https://crm.example/api/v1.2/..x?account=7&page=2"],
])("the path %j stays under the destination, in one spelling", (path, address) => {
  expect(addressOf(BASE, routeOf(path))).toBe(address);
});

test.each([
  ...["..", "/a/../b", "/%2e%2e/b", "/%252e%252e/b", "/..;/b", "/a\\b", "/a%2f..%2fb", "/．．/b", "/%c0%ae%c0%ae/b"],
  ...["//other.example/b", "https://other.example/", "/a#b", "/a\r\nx: y", "/a%00"],
  ...["?account=8", "?x=1;ACCOUNT[]=8"],
])("the path %j is refused", (path) => {
  expect(() => addressOf(BASE, routeOf(path))).toThrow(/^path: must/);
});

test.each(["http://169.254.7.7/", "http://0xa9fe0707/", "http://[fe80::7]/", "http://[::ffff:169.254.7.7]/"])(
  "%s cannot be a destination",
  (url) => expect(() => checkedAddress(url)).toThrow("link-local"),
);
