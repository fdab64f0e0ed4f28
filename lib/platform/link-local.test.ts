// No socket is opened here: the resolver is a stub, and nothing connects to what it returns.
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { guardedLookup, isLinkLocal, LINK_LOCAL } from "./link-local";

test.each([
  ["169.254.7.7", true],
  ["[fe80::7]", true],
  ["fe80::7%eth0", true],
  ["::ffff:a9fe:707", true],
  ["64:ff9b::a9fe:707", true],
  ["169.255.0.1", false],
  ["127.0.0.1", false],
  ["crm.example", false],
])("%s is link-local: %s", (host, expected) => {
  expect(isLinkLocal(host)).toBe(expected);
});

const lookUp = (addresses, options) =>
  promisify(guardedLookup(async () => addresses.map((address) => ({ address, family: 4 }))))("crm.example", options);

test("a name is refused if any of its addresses is link-local", async () => {
  await expect(lookUp(["192.0.2.1", "169.254.7.7"], {})).rejects.toMatchObject({ code: LINK_LOCAL });
  expect(await lookUp(["192.0.2.1"], {})).toBe("192.0.2.1");
  expect(await lookUp(["192.0.2.1"], { all: true })).toEqual([{ address: "192.0.2.1", family: 4 }]);
});
