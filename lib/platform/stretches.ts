/** A stretch of this many rows takes about 5 ms to search. */
export const STRETCH = 10_000;

/** A search that has found something reads no more than this many stretches for its first page. */
const HASTY_STRETCHES = 2;

export type Key = string | number;

/** A range that is open where an end is undefined. */
export type Keys<K> = { lt: K | undefined; gte: K | undefined };

/** A range that is known to hold no match. */
export type Gap<K> = { lt: K; gte: K | undefined };

interface Scan<K, Found> {
  before: K | undefined;
  take: number;
  /** Oldest first. */
  gaps: Gap<K>[];
  /** Shows a recent match without a wait for all the rest. */
  isHasty: boolean;
  /** The oldest key of the newest stretch in the range, or undefined if the range is no longer than one. */
  floorOf(keys: Keys<K>): Promise<K | undefined>;
  find(keys: Keys<K>, take: number): Promise<Found[]>;
}

/** What lies below `lt` and in no gap, newest first. */
function* outside<K extends Key>(gaps: Gap<K>[], lt: K | undefined): Generator<Keys<K>> {
  let top = lt;
  for (const gap of gaps.toReversed()) {
    if (top === undefined || gap.lt < top) yield { lt: top, gte: gap.lt };
    if (gap.gte === undefined) return;
    if (top === undefined || gap.gte < top) top = gap.gte;
  }
  yield { lt: top, gte: undefined };
}

/** For a filter that the database has no index for. It reads newest first, and other queries run between stretches. */
export async function findInStretches<K extends Key, Found>(scan: Scan<K, Found>) {
  const rows: Found[] = [];
  let stretches = 0;
  for (const range of outside(scan.gaps, scan.before)) {
    let { lt } = range;
    do {
      if (scan.isHasty && rows.length > 0 && stretches >= HASTY_STRETCHES) return { rows, isCutShort: true };
      const floor = await scan.floorOf({ ...range, lt });
      rows.push(...(await scan.find({ lt, gte: floor ?? range.gte }, scan.take - rows.length)));
      if (rows.length === scan.take) return { rows, isCutShort: false };
      stretches += 1;
      lt = floor;
    } while (lt !== undefined);
  }
  return { rows, isCutShort: false };
}
