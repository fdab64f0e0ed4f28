import { expect, test } from "vitest";
import { changeInWords } from "./change-words";

test.each([
  [0, 10, "from 0 to 10"],
  [false, true, "from off to on"],
  [[], ["mail", "eu"], "from nothing to mail, eu"],
  [{ repeats: 100, daily_budget: null }, { repeats: 100, daily_budget: 50 }, "daily budget from nothing to 50"],
  [{ limit: { calls: 1, per_seconds: 60 } }, { limit: { calls: 5, per_seconds: 60 } }, "limit calls from 1 to 5"],
  [null, { model: "small", has_key: true }, "from nothing to model small, has key on"],
])("%j to %j", (from, to, words) => expect(changeInWords(from, to)).toBe(words));
