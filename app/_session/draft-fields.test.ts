import { expect, test } from "vitest";
import { fingerprintOf, withoutSecrets } from "./draft-fields";

test.each([
  "https://hooks.example.com/services/T0/B0/hush",
  " HTTP://crm.example.com/v2?key=hush",
  "https://me:hush@crm.example.com",
])("an address is not kept, wherever its token is: %s", (url) => {
  expect(withoutSecrets({ name: "crm", url, isOn: true })).toEqual({ name: "crm", isOn: true });
});

test("a change of the saved value is noticed without a copy of it", () => {
  const saved = (token: string, delay: number) => fingerprintOf([`https://hooks.example.com/${token}`, delay]);
  expect(saved("hush", 30)).toBe(saved("hush", 30));
  expect(new Set([saved("hush", 30), saved("hush", 31), saved("shuh", 30), fingerprintOf(undefined)]).size).toBe(4);
  expect(JSON.stringify(saved("hush", 30))).not.toContain("hush");
});
