import { expect, test } from "vitest";
import { groupedByRun, steadyRows, stretchesOf } from "./steady-rows";

const calls = (ids) => [...ids].map((id) => ({ id }));

test.each([
  ["a new call is only counted", "cb", "dcb", undefined, "c b", 1],
  ["a closed call keeps its place", "cba", "ca", undefined, "c (b) a", 0],
  ["an older page joins at the end", "dc", "dcba", undefined, "d c b a", 0],
  ["a call that fell off the page is not closed", "ba", "cb", "b", "b a", 1],
  ["with nothing left to tap, the list starts afresh", "ba", "c", undefined, "c", 0],
])("%s", (_, shown, live, next_cursor, expected, count) => {
  const { rows, arrived } = steadyRows(calls(shown), { items: calls(live), next_cursor });
  expect(rows.map((row) => (row.isClosed ? `(${row.id})` : row.id)).join(" ")).toBe(expected);
  expect(arrived).toBe(count);
});

test("the calls of a run stand together, and a new one of that run moves none", () => {
  const ofRuns = (ids) => calls(ids).map(({ id }) => ({ id, run: "gebc".includes(id) ? "one" : undefined }));
  const layout = (rows) => stretchesOf(rows).map((stretch) => stretch.rows.map(({ id }) => id).join(""));
  const shown = groupedByRun(ofRuns("fedcb"));
  expect(layout(shown)).toEqual(["f", "ecb", "d"]);

  const { rows, arrived } = steadyRows(shown, { items: ofRuns("gfdca") });
  expect([layout(rows), arrived]).toEqual([["f", "ecb", "da"], 1]);
});
