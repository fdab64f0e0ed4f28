import type { Page, Summary } from "./summary";

export type SteadyRow = Summary & {
  isClosed?: boolean;
  /** Shared by rows that stand together because they are of one run. */
  group?: string;
};

/** Moves the calls of a run up to its newest one. */
export function groupedByRun(calls: Summary[]): SteadyRow[] {
  const runs = new Map<string, Summary[]>();
  for (const call of calls) runs.set(call.run ?? call.id, [...(runs.get(call.run ?? call.id) ?? []), call]);
  return [...runs.values()].flatMap((run) =>
    run.length > 1 ? run.map((call) => ({ ...call, group: run[0]?.id })) : run,
  );
}

/** Cuts the rows into groups, and the stretches of single calls between them. */
export function stretchesOf(rows: SteadyRow[]) {
  const stretches: { first: SteadyRow; rows: SteadyRow[] }[] = [];
  for (const row of rows) {
    const last = stretches.at(-1);
    if (last && last.first.group === row.group) last.rows.push(row);
    else stretches.push({ first: row, rows: [row] });
  }
  return stretches;
}

/**
 * Brings rows up to date without moving one. A closed call keeps its place, older calls join at the end, and
 * the rest are only counted. Ids sort by age.
 */
export function steadyRows(shown: SteadyRow[], { items, next_cursor }: Page<Summary>) {
  const waiting = new Map(items.map((call) => [call.id, call]));
  // New calls push old ones off the last page, which does not close them.
  const horizon = (next_cursor && items.at(-1)?.id) || "";
  const kept = shown.map((row): SteadyRow => {
    const call = waiting.get(row.id);
    return call ? { ...call, group: row.group } : row.id < horizon ? row : { ...row, isClosed: true };
  });
  if (kept.every((row) => row.isClosed)) return { rows: groupedByRun(items), arrived: 0 };

  const known = new Set(shown.map((row) => row.id));
  const [oldest = ""] = [...known].sort();
  const unseen = items.filter((call) => !known.has(call.id));
  const older = unseen.filter((call) => call.id < oldest);
  return { rows: [...kept, ...groupedByRun(older)], arrived: unseen.length - older.length };
}
