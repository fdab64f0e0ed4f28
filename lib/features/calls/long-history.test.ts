import { expect, test } from "vitest";
import { insertRows } from "@/lib/platform/plain-sql";
import { reader } from "@/lib/platform/runtime";
import { STRETCH } from "@/lib/platform/stretches";
import { write } from "@/lib/platform/writer";
import { startAllstop } from "@/lib/testing/allstop";

const app = await startAllstop();

async function pagesOf(path) {
  const pages = [await app.owner.get(path)];
  while (pages.at(-1).has_more) pages.push(await app.owner.get(`${path}&cursor=${pages.at(-1).next_cursor}`));
  return pages.map(({ items }) => items);
}

test("a search misses no match at the edge of a stretch", async () => {
  const { id } = await (await app.agent()).propose({ title: "needle" });
  await app.decide(id, "reject");
  const model = await reader().call.findUnique({ where: { id } });
  const needles = [STRETCH - 1, STRETCH, STRETCH + 1, 2 * STRETCH + 4];
  const idAt = (age) => `act_00${999_999 - age}`;
  const older = Array.from({ length: 2 * STRETCH + 5 }, (_, index) => index + 1).map((age) => ({
    ...model,
    id: idAt(age),
    ...(needles.includes(age) || { tool: "hay", searchTitle: "hay" }),
  }));
  await write(({ sql }) => insertRows(sql, "Call", older));

  const idsOf = async (query) => (await pagesOf(`/v1/actions?${query}`)).map((items) => items.map((item) => item.id));
  const all = [id, ...needles.map(idAt)];
  expect((await idsOf("q=needle")).flat()).toEqual(all);
  expect((await idsOf("q=needle&limit=1")).flat()).toEqual(all);
  expect(await idsOf("kind=mail.send")).toEqual([all]);
  expect(await idsOf("q=zeppelin")).toEqual([[]]);
});

test("so does a search of the audit log", async () => {
  const model = await reader().auditEntry.findFirst({ orderBy: { seq: "desc" } });
  const last = model.seq + 2 * STRETCH;
  const needles = [last, last - STRETCH + 1, last - STRETCH, model.seq + 1];
  const newer = Array.from({ length: 2 * STRETCH }, (_, index) => model.seq + 1 + index).map((seq) => ({
    ...model,
    seq,
    search: needles.includes(seq) ? "zeppelin" : "hay",
  }));
  await write(({ sql }) => insertRows(sql, "AuditEntry", newer));

  const pages = await pagesOf("/v1/audit?q=zeppelin");
  expect(pages.flat().map(({ seq }) => seq)).toEqual(needles);
  expect((await app.owner.get("/v1/audit/export?format=json&q=zeppelin")).map(({ seq }) => seq)).toEqual(needles);
});
